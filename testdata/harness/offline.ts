import { parseArgs } from "node:util";
import { analyze, type AnalyzeOptions } from "../../src/engine/analyze.ts";
import { readState } from "../../src/engine/inputs.ts";
import { markFixed, writeChanges } from "../../src/engine/write.ts";
import { render } from "../../src/report/index.ts";
import { renderPatch } from "../../src/report/patch.ts";
import { argumentsOf, stateFixture, type Case } from "./case.ts";

function optionsOf(testCase: Case, cwd: string): AnalyzeOptions {
  const many = { type: "string", multiple: true } as const;
  const { values, positionals, tokens } = parseArgs({
    args: argumentsOf(testCase, (index) => stateFixture(testCase, index)),
    allowPositionals: true,
    tokens: true,
    options: {
      ...{ only: many, skip: many, var: many, "var-file": many, workspace: many, state: many },
      ...{ applied: { type: "string" }, config: { type: "string" }, "unsafe-fixes": { type: "boolean" } },
    },
  });
  const flags = tokens.flatMap((token): AnalyzeOptions["flags"] & object => {
    if (token.kind !== "option") return [];
    const [name, ...text] = String(token.value).split("=");
    if (token.name === "var") return [{ name: name!, text: text.join("=") }];
    return token.name === "var-file" ? [{ file: token.value! }] : [];
  });
  const states = values.state?.map((arg) => {
    const [file, dir] = arg.split("=").reverse();
    return { state: readState(file!), dir };
  });
  const { only, skip, applied, config, workspace: workspaces, "unsafe-fixes": unsafeFixes } = values;
  return {
    cwd,
    paths: positionals,
    env: testCase.env,
    flags,
    states,
    only,
    skip,
    applied,
    config,
    workspaces,
    unsafeFixes,
  };
}

/** `tfmod fix` in this process, which saves starting Node and the parsers for each run. */
export async function fix(testCase: Case, cwd: string, { dryRun = false, textFilter = true } = {}) {
  const analysis = await analyze({ ...optionsOf(testCase, cwd), textFilter });
  const planned = await analysis.fixAll({ forWrite: !dryRun });
  if (!dryRun) writeChanges(planned.changes, analysis.projects);
  const outcome = dryRun ? planned : markFixed(planned);
  const options = { cwd, command: "fix", dryRun, color: false, changesOf: analysis.changesOf } as const;
  return { report: await render("text", outcome, options), patch: renderPatch(outcome.changes, cwd) };
}
