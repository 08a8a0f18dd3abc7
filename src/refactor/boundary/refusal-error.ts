import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Reason } from "../reasons.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Report } from "../report.ts";

/** Ends an extraction or an inlining, which is made whole or not at all. `why` is a sentence. */
export class RefusalError extends Error {
  readonly refusal: Refusal;

  constructor(reason: Reason, why: string, nextStep: string) {
    super(why);
    this.refusal = refuse(reason, why, nextStep);
  }
}

export function throwIfRefused(refusal: Refusal | undefined): void {
  if (refusal) throw new RefusalError(refusal.reason, refusal.why!, refusal.nextStep);
}

/** The report that `work` gives, or else its refusal under `message`. */
export function reportOrRefusal(block: Declaration, message: string, work: () => Report): Report[] {
  try {
    return [work()];
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    return [{ block, message, notes: [error.message], refusal: error.refusal }];
  }
}
