import { fixCommand } from "../../src/cli/commands/fix.ts";
import { engineOptions } from "../../src/cli/engine-options.ts";
import { parserFor } from "../../src/cli/parser.ts";
import { analyze } from "../../src/engine/analyze.ts";
import { markFixed, writeChanges } from "../../src/engine/write/write.ts";
import { render } from "../../src/report/index.ts";
import { renderPatch } from "../../src/report/patch.ts";
import { argumentsOf, type Case, stateFixture } from "./case.ts";

/** `tfmod fix` in this process, which saves starting Node and the parsers for each run. */
export async function fix(testCase: Case, cwd: string, { dryRun = false, textFilter = true } = {}) {
  const typed = ["fix", ...argumentsOf(testCase, (index) => stateFixture(testCase, index))];
  const args = await parserFor([{ ...fixCommand, handler() {} }]).parseAsync(typed);
  const given = await engineOptions({ ...args, typed }, cwd);
  const analysis = await analyze({ ...given, env: testCase.env, textFilter });
  const planned = await analysis.fixAll({ forWrite: !dryRun });
  if (!dryRun) writeChanges(planned.changes, analysis.projects);
  const outcome = dryRun ? planned : markFixed(planned);
  const options = { cwd, command: "fix", dryRun, color: false, verbose: true, changesOf: analysis.changesOf } as const;
  return { report: await render("text", outcome, options), patch: renderPatch(outcome.changes, cwd) };
}
