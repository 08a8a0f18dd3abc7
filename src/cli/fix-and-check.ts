import { analyze, type AnalyzeOptions } from "../engine/analyze.ts";
import { targetsOf } from "../engine/options/targets.ts";
import type { Outcome } from "../engine/outcome.ts";
import type { FileChange, Fix } from "../refactor/fix.ts";
import { render } from "../report/index.ts";
import { type Arguments, choice, UsageError } from "./arguments.ts";
import { FORMATS } from "./commands.ts";
import { engineOptions } from "./engine-options.ts";
import { rejectUntrackedMoves } from "./hook.ts";
import { hasColor, print, Progress } from "./terminal.ts";
import { optimiseOnlyLongRuns } from "./v8.ts";

interface Result {
  outcome: Outcome;
  changesOf: (fix: Fix) => FileChange[];
}

async function check(options: AnalyzeOptions): Promise<Result> {
  const { findings, errors, changesOf } = await analyze(options);
  return { outcome: { findings, errors, changes: [] }, changesOf };
}

async function fix(options: AnalyzeOptions, args: Arguments): Promise<Result> {
  const forWrite = !args.has("dry-run");
  const { fixAll, changesOf, projects } = await analyze({ ...options, resume: forWrite });
  const outcome = await fixAll({ forWrite });
  if (!forWrite || outcome.changes.length === 0) return { outcome, changesOf };
  const { markFixed, writeChanges } = await import("../engine/write/write.ts");
  writeChanges(outcome.changes, projects);
  return { outcome: markFixed(outcome), changesOf };
}

async function verifiedFix(options: AnalyzeOptions, args: Arguments, progress: Progress): Promise<Result> {
  const [{ fixAndVerify }, { changesOf }] = [await import("../verify/fix.ts"), await import("../engine/examine.ts")];
  const [dryRun, terraform] = [args.has("dry-run"), args.one("terraform")];
  const outcome = await fixAndVerify({ ...options, resume: !dryRun }, { dryRun, terraform, log: progress.log });
  return { outcome, changesOf };
}

/** Runs `tfmod fix` or `tfmod check`, and gives the exit code. */
export async function fixOrCheck(command: "fix" | "check", args: Arguments, cwd: string): Promise<number> {
  const format = choice("format", args.one("format") ?? "text", FORMATS);
  if (args.has("terraform") && !args.has("verify")) throw new UsageError("--terraform is only used with --verify");
  optimiseOnlyLongRuns();
  const given = await engineOptions(args, cwd);
  rejectUntrackedMoves(targetsOf(args.operands.length > 0 ? args.operands : ["."], cwd, new Map()));
  const progress = new Progress();
  const options = { ...given, onProgress: progress.show };
  const work = command === "check" ? check : args.has("verify") ? verifiedFix : fix;
  const { outcome, changesOf } = await work(options, args, progress).finally(() => progress.clear());

  const dryRun = args.has("dry-run");
  const hasPatch = dryRun && format === "text";
  if (hasPatch) await print("stdout", (await import("../report/patch.ts")).renderPatch(outcome.changes, cwd));
  const stream = hasPatch ? "stderr" : "stdout";
  const color = format === "text" && !args.has("no-color") && hasColor(stream);
  await print(stream, await render(format, outcome, { cwd, command, dryRun, color, changesOf }));

  if (outcome.errors.length > 0) return 1;
  const fails = outcome.findings.some(({ status, isUrgent }) => status === "fixable" || isUrgent || args.has("strict"));
  return command === "check" && fails ? 2 : 0;
}
