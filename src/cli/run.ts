import { analyze, type AnalyzeOptions } from "../engine/analyze.ts";
import type { Outcome } from "../engine/outcome.ts";
import { startReferenceParser } from "../hcl/reference-parser.ts";
import type { FileChange, Fix } from "../refactor/fix.ts";
import type { Refactoring } from "../refactor/report.ts";
import { render } from "../report/index.ts";
import type { Parsed } from "./command.ts";
import { engineOptions } from "./engine-options.ts";
import { rejectUncommittedMoves } from "./hook.ts";
import type { SharedOptions } from "./options.ts";
import { hasColor, print, Progress } from "./terminal.ts";
import { UsageError } from "./usage-error.ts";
import { tuneForShortRun } from "./v8.ts";

type Arguments = Parsed<SharedOptions>;

interface EngineResult {
  outcome: Outcome;
  changesOf: (fix: Fix) => FileChange[];
}

async function check(options: AnalyzeOptions): Promise<EngineResult> {
  const { findings, errors, changesOf } = await analyze({ ...options, tokensOnly: true });
  return { outcome: { findings, errors, changes: [] }, changesOf };
}

async function fix(options: AnalyzeOptions, args: Arguments): Promise<EngineResult> {
  const forWrite = !args["dry-run"];
  if (forWrite && options.refactoring) startReferenceParser();
  const { fixAll, changesOf, projects } = await analyze({ ...options, resume: forWrite });
  const outcome = await fixAll({ forWrite });
  if (!forWrite || outcome.changes.length === 0) return { outcome, changesOf };
  const { markFixed, writeChanges } = await import("../engine/write/write.ts");
  writeChanges(outcome.changes, projects);
  return { outcome: markFixed(outcome), changesOf };
}

async function verifiedFix(options: AnalyzeOptions, args: Arguments, progress: Progress): Promise<EngineResult> {
  const [{ fixAndVerify }, { changesOf }] = [
    await import("../verify/fix.ts"),
    await import("../engine/analyze-targets.ts"),
  ];
  const { "dry-run": dryRun = false, terraform } = args;
  const outcome = await fixAndVerify({ ...options, resume: !dryRun }, { dryRun, terraform, log: progress.log });
  return { outcome, changesOf };
}

/** Nothing where the run cannot be repeated from its flags: standard input is gone, and a `--var` may be a secret. */
function repeatableFlags(args: Arguments): string[] | undefined {
  if (args.var?.length || args.state?.some((state) => /(^|=)-$/.test(state))) return undefined;
  return (["only", "skip", "var-file", "workspace", "state", "applied", "config"] as const).flatMap((name) =>
    [args[name] ?? []].flat().flatMap((value) => [`--${name}`, value]),
  );
}

async function printReport(
  command: "fix" | "check",
  result: EngineResult,
  args: Arguments,
  refactoring?: Refactoring,
): Promise<void> {
  const { outcome, changesOf } = result;
  const { format = "text", "dry-run": dryRun = false } = args;
  const cwd = process.cwd();
  const hasPatch = dryRun && format === "text";
  if (hasPatch) await print("stdout", (await import("../report/patch.ts")).renderPatch(outcome.changes, cwd));
  const stream = hasPatch ? "stderr" : "stdout";
  const color = format === "text" && !args["no-color"] && hasColor(stream);
  const inputFlags = repeatableFlags(args);
  const options = { cwd, command, refactoring, dryRun, color, verbose: args.verbose, inputFlags, changesOf };
  await print(stream, await render(format, outcome, options));
}

/** Runs the engine with the shared options and the command's `own`, writes if the command does, and prints the report. */
async function runEngine(command: "fix" | "check", args: Arguments, own: AnalyzeOptions = {}): Promise<Outcome> {
  if (args.terraform !== undefined && !args.verify) throw new UsageError("--terraform is only used with --verify");
  tuneForShortRun();
  const cwd = process.cwd();
  const progress = new Progress();
  const options = {
    ...(await engineOptions(args, cwd)),
    ...own,
    onProgress: progress.show,
    checkTargets: rejectUncommittedMoves,
  };
  const work = command === "check" ? check : args.verify ? verifiedFix : fix;
  const result = await work(options, args, progress).finally(() => progress.clear());
  await printReport(command, result, args, own.refactoring);
  return result.outcome;
}

export async function runCheck(args: Arguments & { strict?: boolean }): Promise<number> {
  const { findings, errors } = await runEngine("check", args);
  if (errors.length > 0) return 1;
  return findings.some(({ status, isUrgent }) => status === "fixable" || isUrgent || args.strict) ? 2 : 0;
}

export async function runFix(args: Arguments): Promise<number> {
  const { errors } = await runEngine("fix", args);
  return errors.length > 0 ? 1 : 0;
}

/**
 * Runs a refactoring on the module in `--dir`, with the patch, streams and all-or-nothing write of `fix`.
 * Gives the exit code: 1 for a refusal, after which nothing is written, and 2 if something is left.
 */
export async function runRefactoring(args: Arguments, refactoring: Refactoring): Promise<number> {
  const { findings, errors } = await runEngine("fix", args, { refactoring });
  const reasons = findings.flatMap(({ reason }) => reason ?? []);
  if (errors.length > 0 || reasons.some((reason) => !refactoring.leftoverReasons?.includes(reason))) return 1;
  return reasons.length > 0 ? 2 : 0;
}
