import { codemods } from "../../codemods/index.ts";
import { targetsOf } from "../engine/options/targets.ts";
import { hasNothingToFind } from "../engine/select/prefilter.ts";
import { SourceError } from "../hcl/source-error.ts";
import { NOTHING_TO_FIX } from "../report/wording.ts";
import { Files } from "../terraform/repository/files.ts";
import { rejectUncommittedMoves } from "./hook.ts";
import { print } from "./terminal.ts";

/**
 * Answers a hook's usual run, `tfmod check FILE...` with nothing to find, and tells whether it did.
 * The build makes this one small file, with the codemods' triggers and none of their code.
 */
export async function answerFromText([command, ...args]: string[]): Promise<boolean> {
  if (command !== "check" && command !== "fix") return false;
  const paths = args.filter((arg) => command === "fix" || arg !== "--strict");
  if (paths.length === 0 || paths.some((arg) => arg.startsWith("-"))) return false;
  const cwd = process.cwd();
  try {
    const targets = targetsOf(paths, cwd, new Map());
    if (!targets.every((target) => hasNothingToFind(target, codemods, new Files()))) return false;
    rejectUncommittedMoves(targets);
  } catch (error) {
    if (error instanceof SourceError) return false;
    throw error;
  }
  await print("stdout", `${NOTHING_TO_FIX}\n`);
  return true;
}
