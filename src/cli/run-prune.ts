import { openModule } from "../engine/open-module.ts";
import { SourceError } from "../hcl/source-error.ts";
import { foldersToPull, prune } from "../refactor/prune/index.ts";
import { withPulledStates } from "../verify/pull.ts";
import type { Parsed } from "./command.ts";
import { engineOptions } from "./engine-options.ts";
import type { SharedOptions } from "./options.ts";
import { runRefactoring } from "./run.ts";
import { withTool } from "./with-tool.ts";

export async function runPrune(args: Parsed<SharedOptions>): Promise<number> {
  const options = await engineOptions(args, process.cwd());
  const plan = options.states?.find(({ state }) => state.variables);
  if (plan) throw new SourceError(plan.state.origin, "a plan does not show which moves are applied; pass a state");
  const named = await openModule({ ...options, resume: !args["dry-run"] });
  const states = await withTool(args.terraform, (tool, log) =>
    withPulledStates(named.project, foldersToPull(named), tool, log),
  );
  const refactoring = prune(await openModule({ ...options, states }));
  return runRefactoring(
    { ...args, state: undefined, terraform: args.verify ? args.terraform : undefined },
    refactoring,
  );
}
