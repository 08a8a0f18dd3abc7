import { describe, expect, test } from "vitest";
import { actionsOf, changedOutputs, type Plan, plannedObjects, unformatted } from "../../harness/terraform.ts";
import { supports, TOOLS } from "../../harness/toolchain.ts";
import { scratch, type Tree, writeTree } from "../../harness/tree.ts";
import { applyAll, planAll, type State, type Unit } from "../pack.ts";
import { seeds } from "../recipe.ts";
import { type History, refactor } from "./steps.ts";

const BATCH = 12;
const chosen = seeds(12);

/** Refusals are safe, so without a floor a tool that refused everything would pass. */
const LEAST_SHARE_MADE = 0.6;

function unitOf(code: Tree, state?: State): Unit {
  // Inlining into a root can write a path that starts at the working directory, which in a pack is the folder above.
  const notes = Object.entries(code).flatMap(([name, text]) => (name.endsWith("note.txt") ? [[`../${name}`, text]] : []));
  const tree = { ...code, ...Object.fromEntries(notes) };
  return { tree, state, variables: JSON.parse(code["terraform.tfvars.json"]!), hasSecrets: false };
}

function faultOf(plan: Plan | Error) {
  if (plan instanceof Error) return plan.message;
  return [...actionsOf(plan), ...changedOutputs(plan).map(() => "an output changes")].join(", ");
}

/** Plans the last code against a state that has had no refactoring, one that has had the first, and an empty one. */
async function judge(tool: string, histories: History[]) {
  const deployed = histories.flatMap((history) => {
    const trees = [history.applied, ...history.trees.slice(1, -1).slice(0, 1)];
    return trees.map((tree, made) => ({ history, tree, label: `from the state after ${made} refactorings` }));
  });
  const states = await applyAll(tool, deployed.map(({ tree }) => unitOf(tree)));
  const applied = deployed.flatMap((one, at) => {
    const state = states[at]!;
    if (state instanceof Error) one.history.faults.push(`${one.label}: the apply fails: ${state.message}`);
    return state instanceof Error ? [] : { ...one, state };
  });
  const plans = await planAll(tool, applied.map(({ history, state }) => unitOf(history.trees.at(-1)!, state)));
  for (const [at, { history, label }] of applied.entries()) {
    if (faultOf(plans[at]!)) history.faults.push(`${label}: ${faultOf(plans[at]!)}`);
  }

  const fresh = await planAll(tool, histories.flatMap(({ trees }) => [unitOf(trees[0]!), unitOf(trees.at(-1)!)]));
  const built = fresh.map((plan) => (plan instanceof Error ? plan.message : plannedObjects(plan).join()));
  const folder = scratch();
  for (const [at, { seed, trees, faults }] of histories.entries()) {
    if (built[2 * at] !== built[2 * at + 1]) faults.push(`from empty state: it builds ${built[2 * at + 1]}, not ${built[2 * at]}`);
    writeTree(`${folder}/${seed}/before`, trees[0]!);
    writeTree(`${folder}/${seed}/after`, trees.at(-1)!);
  }
  const rejected = await unformatted(tool, folder);
  for (const { seed, faults } of histories) {
    faults.push(...rejected.filter((name) => name.startsWith(`${seed}/`)).map((name) => `${name} fails fmt`));
  }
}

function describeFaults({ seed, steps, faults, trees }: History) {
  const commands = steps.map(({ command, refusal }) => (refusal ? `# ${refusal}: ${command}` : command));
  const files = (tree: Tree) => Object.entries(tree).map(([name, text]) => `--- ${name}\n${text}`);
  const code = chosen.length > 1 ? [] : ["=== before", ...files(trees[0]!), "=== after", ...files(trees.at(-1)!)];
  return [`seed ${seed}`, ...commands, ...faults, ...code].join("\n");
}

describe.for(TOOLS)("%s", { timeout: 300_000 + chosen.length * 10_000 }, (tool) => {
  test.skipIf(!supports(tool, { terraform: "1.7", tofu: "1.7" }))("random refactorings only move", async () => {
    const histories: History[] = [];
    for (const seed of chosen) histories.push(await refactor(seed));
    for (let start = 0; start < histories.length; start += BATCH) await judge(tool, histories.slice(start, start + BATCH));

    const steps = histories.flatMap((history) => history.steps);
    const totals: Record<string, number> = {};
    for (const { command, refusal = "made" } of steps) {
      const key = `${command.split(" ")[0]}: ${refusal}`;
      totals[key] = (totals[key] ?? 0) + 1;
    }
    console.info(tool, Object.fromEntries(Object.entries(totals).sort()));
    expect(histories.filter(({ faults }) => faults.length > 0).map(describeFaults).join("\n\n")).toBe("");
    const made = steps.filter(({ refusal }) => !refusal).length;
    if (chosen.length > 1) expect(made / steps.length).toBeGreaterThan(LEAST_SHARE_MADE);
  });
});
