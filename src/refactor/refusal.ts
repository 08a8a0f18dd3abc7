import type { Declaration } from "../terraform/config/declaration.ts";
import type { Reason } from "./reasons.ts";

/** Why a block is left as it is. A codemod of a team's own has its own reasons. */
export interface Refusal<Code extends string = Reason> {
  reason: Code;
  /** What would unlock the fix, as an instruction. */
  nextStep: string;
  /** The flags with which `tfmod fix` may get past this. Reports make a command of them. */
  flags?: string[];
  /** The cause, as a clause. Not set where the finding's own message gives it. */
  why?: string;
  /** The block that has the cause, when this one only has to be changed together with that one. */
  origin?: Declaration;
  /** The next apply does harm, so `check` fails. */
  isUrgent?: boolean;
  /** Only the moves are at fault, so `--defer-moves` converts the block. */
  isDeferrable?: boolean;
  /** The code is right as it is, so there is nothing to report. */
  isQuiet?: boolean;
  /** Lets `kind` tell a refusal from the results that are returned in its place. */
  kind?: undefined;
}

export function refuse(reason: Reason, why: string, nextStep: string, flags?: string[]): Refusal {
  return { reason, why, nextStep, ...(flags && { flags }) };
}

export function isRefusal(result: object): result is Refusal {
  return "reason" in result;
}
