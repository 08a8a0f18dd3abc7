import path from "node:path";
import { getAttribute } from "../../evaluate/access.ts";
import { toText } from "../../evaluate/convert.ts";
import { isMapping, isSequence, NULL, object, type Value } from "../../evaluate/value.ts";
import { leniently, SourceError } from "../../hcl/source-error.ts";
import { type Deployment, workingDirOf } from "../config/inputs.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { type ModuleInstance, rootInstance } from "../instances/instance.ts";
import type { State } from "../state/state.ts";
import { deploymentsIn } from "./deployments.ts";
import { nearestModuleDir } from "./var-files.ts";

/** How many instances of a resource are compared. A few tell deployments apart as well as all would. */
const MAX_COMPARED = 20;
const SHIFT_PENALTY = 0.25;

function highestScoring<T>(candidates: readonly T[], score: (candidate: T) => number): T[] {
  if (candidates.length < 2) return [...candidates];
  const scores = candidates.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b));
  return candidates.filter((_, index) => scores[index] === top);
}

/** How many parts of a written value equal the stored ones, less how many differ. Lists may be sets, in another order. */
function similarity(written: Value, found: Value): number {
  if (isMapping(written))
    return sum([...written.entries].map(([name, part]) => similarity(part, getAttribute(found, name))));
  if (isSequence(written)) {
    const stored = isSequence(found) ? found.items : [];
    const scores = written.items.slice(0, MAX_COMPARED).map((item, index) => similarity(item, stored[index] ?? NULL));
    return sum(scores.filter((score) => score > 0));
  }
  const [a, b] = [toText(written), toText(found)];
  return a === undefined || b === undefined ? 0 : a === b ? 1 : -1;
}

function sum(scores: readonly number[]): number {
  return scores.reduce((total, score) => total + score, 0);
}

function similarityOfResources(instance: ModuleInstance, state: State): number {
  let score = 0;
  for (const resource of instance.module.declarations("resource")) {
    const stored = state.instances(instance.address, resource.address);
    const repetitions = instance.expand(resource);
    if (!Array.isArray(repetitions)) continue;
    score -= Math.abs(stored.length - repetitions.length);
    if (stored.length === 0) continue;
    const written = repetitions.slice(0, MAX_COMPARED).map(({ key, bindings }) => ({
      key,
      value: object(resource.block.attributes.map(({ name, value }) => [name, instance.evaluate(value, bindings)])),
    }));
    for (const { key, attributes } of stored.slice(0, MAX_COMPARED)) {
      // A list may have been edited since it was applied, so an instance is also looked for at other positions.
      const scores = written
        .filter((one) => one.key === key || (typeof one.key === "number" && typeof key === "number"))
        .map((one) => similarity(one.value, attributes) - (one.key === key ? 0 : SHIFT_PENALTY));
      if (scores.length > 0) score += Math.max(...scores);
    }
  }
  for (const call of instance.module.declarations("module")) {
    const children = instance.children(call);
    if (Array.isArray(children)) for (const child of children) score += similarityOfResources(child, state);
  }
  return score;
}

function similarityToState(project: Project, deployment: Deployment, state: State): number {
  // A plan's variables would make every deployment fit, so they are set aside and compared like the rest.
  const instance = rootInstance(project, deployment);
  const variables = [...(state.variables ?? [])].map(([name, planned]) =>
    similarity(instance.valueAt(`var.${name}`), planned),
  );
  return sum(variables) + similarityOfResources(instance, state);
}

/** The root that declares most of a state's resources, if any root declares half. */
export function rootOfState(
  project: Project,
  state: State,
  deploymentsOf: (root: Module) => Deployment[],
): string | undefined {
  const addresses = new Set(state.resources.map(({ module, address }) => module[0]?.block ?? address));
  // A module that does not parse is reported when it is looked at, and is left alone.
  const shared = (root: Module): number =>
    leniently(() => [...addresses].filter((address) => root.declaration(address)).length) ?? 0;
  const deployments = deploymentsIn(project);
  let roots = project.inventory.moduleFolders
    .map((dir) => project.module(dir))
    .filter((root) => shared(root) > 0 && shared(root) * 2 >= addresses.size && deployments.isRoot(root));
  roots = highestScoring(roots, shared);
  roots = highestScoring(roots, (root) =>
    Number(path.isAbsolute(state.origin) && nearestModuleDir(project, state.origin) === root.dir),
  );
  roots = highestScoring(roots, (root) => Number(deployments.takesFlags(root)));
  roots = highestScoring(roots, (root) =>
    Math.max(...deploymentsOf(root).map((deployment) => similarityToState(project, deployment, state))),
  );
  if (roots.length < 2) return roots[0]?.dir;
  const names = roots.slice(0, 3).map(({ name }) => name);
  throw new SourceError(state.origin, `this state fits ${names.join(" and ")} alike; say which with --state ROOT=FILE`);
}

/** 1 where two states have one lineage, -1 where they have not, and 0 where that is not known. */
function lineageScore(own: State | undefined, other: State): number {
  if (!own?.identity || !other.identity) return 0;
  return own.identity.lineage === other.identity.lineage ? 1 : -1;
}

/**
 * Gives each state to the deployment that it fits best. States that fit the same one are further deployments.
 * One whose state `.tfmod.hcl` names takes part too, or a copy of that state would pass for another deployment's.
 */
export function attachStates(
  project: Project,
  deployments: readonly Deployment[],
  states: readonly { state: State; workspace?: string; unit?: string }[],
): Deployment[] {
  const taken = new Set<Deployment>();
  const ties: Deployment[][] = [];
  const attached = states.flatMap(({ state, workspace, unit }): Deployment[] => {
    const open = deployments.filter(
      (one) =>
        (unit === undefined || workingDirOf(one) === path.dirname(unit)) &&
        !one.exceptWorkspaces &&
        (one.workspace ?? workspace) === (workspace ?? one.workspace),
    );
    const similar = highestScoring(open, (one) =>
      similarityToState(project, { ...one, state: undefined, workspace: one.workspace ?? workspace }, state),
    );
    const fitting = highestScoring(similar, (one) => lineageScore(one.state, state));
    const chosen = fitting.find((one) => !taken.has(one) && !one.state) ?? fitting[0];
    if (!chosen) return [];
    if (lineageScore(chosen.state, state) > 0 && chosen.state?.identity?.serial === state.identity?.serial) return [];
    taken.add(chosen);
    ties.push(fitting);
    return [{ ...chosen, state, workspace: chosen.workspace ?? workspace }];
  });
  // Deployments that one state fits equally are also kept without the state.
  const doubtful = new Set(ties.filter((tied) => tied.some((one) => !taken.has(one))).flat());
  const exceptWorkspaces = attached.flatMap(({ workspace }) => workspace ?? []);
  const remaining = deployments.flatMap((one) => {
    if (one.state || !taken.has(one) || doubtful.has(one)) return [one];
    return one.workspace === undefined && exceptWorkspaces.length > 0 ? [{ ...one, exceptWorkspaces }] : [];
  });
  return [...attached, ...remaining];
}
