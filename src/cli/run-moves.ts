import path from "node:path";
import { counted } from "../common/text.ts";
import { findingOf, inOrder } from "../engine/findings.ts";
import { openModule } from "../engine/open-module.ts";
import { SourceError } from "../hcl/source-error.ts";
import { inferMoves } from "../refactor/infer-moves/index.ts";
import type { Snapshot } from "../refactor/infer-moves/snapshot.ts";
import { scriptedMoves } from "../refactor/infer-moves/state-script.ts";
import { formatScript } from "../refactor/moves/script.ts";
import { isRefusal } from "../refactor/refusal.ts";
import { render } from "../report/index.ts";
import { printable } from "../report/wording.ts";
import type { Module } from "../terraform/config/module.ts";
import { parseState } from "../terraform/state/state-file.ts";
import { isPlan, parseDocument } from "../terraform/state/state-json.ts";
import { givenDeployment, observeByPlanning, observeState } from "../verify/observe.ts";
import { parsePlanDocument } from "../verify/plan.ts";
import { snapshotOfPlan } from "../verify/snapshot.ts";
import { isUnitFolder, Tool } from "../verify/tool.ts";
import type { Parsed } from "./command.ts";
import { engineOptions } from "./engine-options.ts";
import { readInput } from "./input.ts";
import type { SharedOptions } from "./options.ts";
import { runRefactoring } from "./run.ts";
import { hasColor, print } from "./terminal.ts";
import { UsageError } from "./usage-error.ts";
import { withTool } from "./with-tool.ts";

type MovesArguments = Parsed<SharedOptions & { plan?: string; script?: boolean }>;

function checkUsage({ state = [], workspace = [], plan, script, format = "text" }: MovesArguments): void {
  if (state.length > 1 || workspace.length > 1) {
    throw new UsageError("tfmod moves is for one deployment: give one --state and one --workspace at most");
  }
  if (plan === "-" && state[0] === "-") throw new UsageError("only one of --plan and --state can be -");
  if (script && format !== "text") throw new UsageError("--script prints a script, and takes no --format");
}

async function observe(home: Module, args: MovesArguments): Promise<Snapshot> {
  const read = async (name: string | undefined): Promise<[Buffer, string] | undefined> =>
    name === undefined ? undefined : readInput(name, process.cwd());
  const [givenPlan, givenState] = [await read(args.plan), await read(args.state?.[0])];
  // As in the other commands, --state takes a plan too.
  const holdsPlan = givenState && isPlan(parseDocument(...givenState, "terraform state pull"));
  const plan = givenPlan ?? (holdsPlan ? givenState : undefined);
  const state = givenState && !holdsPlan ? parseState(...givenState) : undefined;
  if (plan) return snapshotOfPlan(givenDeployment(home), parsePlanDocument(...plan), plan[1], state);
  return state
    ? observeState(home, state)
    : withTool(args.terraform, (tool, log) => observeByPlanning(home, tool, log));
}

async function printScript(home: Module, snapshot: Snapshot, args: MovesArguments): Promise<number> {
  const cwd = process.cwd();
  const scripted = scriptedMoves(home, snapshot);
  if (isRefusal(scripted)) {
    await print("stderr", `${printable(`No script can be written: ${scripted.why}. ${scripted.nextStep}`)}\n`);
    return 1;
  }
  const { script, reports, notes } = scripted;
  if (script.moves.length + script.guards.length > 0 && !script.isNew && !script.identity && script.ids.length === 0) {
    throw new SourceError(
      home.dir,
      "nothing tells this state from another; pass the output of `terraform state pull` with --state",
    );
  }
  const program = new Tool(args.terraform, process.env).commandIn(home.dir);
  await print("stdout", formatScript({ ...script, program, dir: path.relative(cwd, home.dir) }));

  const findings = inOrder(reports.map((report) => findingOf("moves", report)));
  const color = !args["no-color"] && hasColor("stderr");
  const refactoring = { id: "moves", leftoverReasons: reports.flatMap(({ refusal }) => refusal?.reason ?? []) };
  const options = {
    cwd,
    command: "check",
    refactoring,
    dryRun: false,
    color,
    verbose: args.verbose,
    changesOf: () => [],
  } as const;
  if (findings.length > 0) await print("stderr", await render("text", { findings, errors: [], changes: [] }, options));
  const opens = script.guards.length > 0 ? ", and opens the guard" : "";
  const lines = [...notes, `The script moves ${counted(script.moves.length, "object")}${opens}.`];
  await print("stderr", lines.map((line) => `${printable(line)}\n`).join(""));
  return findings.length > 0 ? 2 : 0;
}

export async function runMoves(args: MovesArguments): Promise<number> {
  checkUsage(args);
  // The state is this deployment's whatever it holds, so the engine is not to match it to one.
  const shared = { ...args, state: undefined, terraform: undefined };
  const home = await openModule({
    ...(await engineOptions(shared, process.cwd())),
    resume: !args["dry-run"] && !args.script,
  });
  if (home.files.length === 0 && !isUnitFolder(home.dir))
    throw new SourceError(home.dir, "has no Terraform files; name the root with --dir");
  const snapshot = await observe(home, args);
  return args.script ? printScript(home, snapshot, args) : runRefactoring(shared, inferMoves(snapshot));
}
