import fs from "node:fs";
import { analyze, type AnalyzeOptions } from "../../src/engine/analyze.ts";
import type { Finding } from "../../src/engine/outcome.ts";
import { writeChanges } from "../../src/engine/write/write.ts";
import { parseState } from "../../src/terraform/state/state-file.ts";
import { readTree, repositoryOf, type Tree, writeTree } from "../harness/tree.ts";
import { withValues } from "./configuration.ts";
import { SECRET } from "./core.ts";
import { valuesAlone } from "./pins.ts";
import type { Recipe } from "./recipe.ts";
import type { Scenario } from "./scenario.ts";
import { ENVIRONMENTS } from "./inputs.ts";

export interface Fixed {
  before: Tree;
  after: Tree;
  findings: Finding[];
  /** How the run broke the promise, as far as can be seen without Terraform. */
  faults: string[];
}

function byteFaults({ code, recipe: { layout } }: Scenario, before: Tree, after: Tree) {
  const comments = (text = "") => text.match(/(?:#|\/\*) note: [\w ]+/g) ?? [];
  return Object.entries(after).flatMap(([name, text]) => {
    const old = before[name];
    if (text === old) return [];
    const faults = [
      old !== undefined &&
        !(name in code) &&
        valuesAlone(text) !== valuesAlone(old) &&
        "it holds only values, and was changed",
      (layout.crlf ? /(?<!\r)\n/ : /\r/).test(text) && "its line ends are mixed",
      old?.startsWith("\ufeff") && !text.startsWith("\ufeff") && "its byte order mark is gone",
      comments(old).some((comment) => text.split(comment).length < old!.split(comment).length) && "a comment is gone",
      text.split(SECRET).length > (old ?? "").split(SECRET).length && "a secret was written to it",
    ];
    return faults.flatMap((fault) => (fault ? `${name}: ${fault}` : []));
  });
}

function optionsFor(recipe: Recipe, cwd: string, states: string[] = []): AnalyzeOptions {
  return {
    cwd,
    env: {},
    workspaces: recipe.home === "workspaces" && recipe.givesWorkspaces ? ENVIRONMENTS : [],
    // A state with no resources does not show which root it is of.
    states: states.map((text, index) => ({
      dir: text.includes("instances") ? undefined : ".",
      state: parseState(Buffer.from(text), `state${index}.json`),
    })),
  };
}

/** What `tfmod check` finds urgent in each of some edits to committed code. */
export async function alarms(recipe: Recipe, committed: Tree, edits: Tree[]) {
  const cwd = repositoryOf(committed);
  const found: Finding[][] = [];
  for (const tree of edits) {
    writeTree(cwd, tree);
    const { findings } = await analyze(optionsFor(recipe, cwd));
    found.push(findings.filter(({ isUrgent }) => isUrgent));
  }
  fs.rmSync(cwd, { recursive: true });
  return found;
}

/** Runs `tfmod fix` twice in a new repository. `states` has the text of each deployment's state. */
export async function fix(
  scenario: Scenario,
  { states = [] as string[], comparesFilter = false } = {},
): Promise<Fixed> {
  const { recipe, code } = scenario;
  const before = withValues(recipe, code, scenario.current);
  const cwd = repositoryOf(withValues(recipe, code, scenario.committed));
  writeTree(cwd, before);
  const options = { ...optionsFor(recipe, cwd, states), applied: scenario.appliedFlag };
  const summary = ({ findings, changes }: { findings: Finding[]; changes: unknown }) =>
    JSON.stringify([findings.map(({ fix: _, ...finding }) => finding), changes]);

  try {
    const analysis = await analyze(options);
    const outcome = await analysis.fixAll({ forWrite: true });
    const faults = outcome.errors.map(({ message }) => `error: ${message}`);
    if (summary({ ...outcome, changes: [] }).includes(SECRET)) faults.push("a finding shows a secret");
    if (comparesFilter) {
      const unfiltered = await (await analyze({ ...options, textFilter: false })).fixAll();
      if (summary(unfiltered) !== summary(outcome)) faults.push("the result differs with the text filter off");
    }
    if (outcome.changes.length > 0) {
      writeChanges(outcome.changes, analysis.projects);
      const again = await (await analyze(options)).fixAll();
      const news = [...again.findings.filter(({ status }) => status !== "manual"), ...again.errors];
      if (again.changes.length + again.errors.length > 0)
        faults.push(["a second run changes something, or fails", ...news.map(({ message }) => message)].join("\n"));
    }
    const after = readTree(cwd);
    return { before, after, findings: outcome.findings, faults: [...faults, ...byteFaults(scenario, before, after)] };
  } catch (error) {
    return { before, after: before, findings: [], faults: [`crash: ${(error as Error).stack}`] };
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

export function convertedBlocks({ findings }: Fixed) {
  return findings.filter(({ status }) => status !== "manual").length;
}
