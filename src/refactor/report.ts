import type { Range } from "../hcl/syntax.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { Module } from "../terraform/config/module.ts";
import type { Project } from "../terraform/config/project.ts";
import type { Fix } from "./fix.ts";
import type { Reason } from "./reasons.ts";
import type { Refusal } from "./refusal.ts";

/** What a codemod or a refactoring has to say about one block. Its words must never hold a sensitive value. */
export type Report<Code extends string = Reason> = {
  block: Declaration;
  /** The part of the block to show. Its first line by default. */
  range?: Range;
  /** One sentence. */
  message: string;
  notes?: string[];
  /** The next apply does harm, so `check` fails even though nothing can be fixed. */
  isUrgent?: boolean;
  /** The fix leaves a part of the hazard, which the notes name. */
  isPartial?: boolean;
} & ({ fix: Fix; refusal?: undefined } | { refusal: Refusal<Code>; fix?: undefined });

/** The code as it was last applied. */
export interface Applied {
  /** "HEAD", or the ref that the user gave. */
  ref: string;
  /** The user said so, with `--applied`. Otherwise it is only a suspicion. */
  isStated: boolean;
  project: Project;
}

export interface Context {
  project: Project;
  /** Nothing when the working tree is what was applied, or there is no history. */
  applied(): Applied | undefined;
  /** The user has said which code was applied, so that no deployment is further behind. */
  isAppliedStated: boolean;
  /** Whether an ignore comment or the configuration keeps this codemod away from a block. */
  isIgnored(block: Declaration): boolean;
  /** Runs work that may meet a file that does not parse. The error is reported, and the result is then nothing. */
  attempt<T>(work: () => T): T | undefined;
}

/** A change that the user asks for by name, with its parameters already bound. It is made whole or not at all. */
export interface Refactoring {
  /** The command, such as `rename`. */
  id: string;
  /** Refusals for these reasons only say what is left. They do not hold back the change. */
  leftoverReasons?: readonly string[];
  /** Reads the model and does no I/O. The reports that have a fix share one. */
  run(module: Module, context: Context): Report[];
}
