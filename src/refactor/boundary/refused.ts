import type { HclFile } from "../../hcl/file.ts";
import type { Range } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { Reason } from "../reasons.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Report } from "../report.ts";

/** Ends an extraction or an inlining, which is made whole or not at all. `why` is a sentence. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(reason: Reason, why: string, nextStep: string) {
    super(why);
    this.refusal = refuse(reason, why, nextStep);
  }
}

/** `infra/main.tf:12` */
export function placeIn({ project }: Module, file: HclFile, { start }: Range): string {
  return `${project.repository.relative(file.path)}:${file.position(start).line}`;
}

/** The report that `work` gives, or else its refusal under `message`. */
export function reportOrRefusal(block: Declaration, message: string, work: () => Report): Report[] {
  try {
    return [work()];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return [{ block, message, notes: [error.message], refusal: error.refusal }];
  }
}
