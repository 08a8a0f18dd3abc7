import { addTo } from "../../common/memo.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { dependenciesOf, type GraphNode, isManaged, nodesReadBy, upstreamOf } from "../../terraform/graph/graph.ts";
import { movesHomeOf } from "../../terraform/terragrunt/unit.ts";
import { feedOf, indexLookupsOf } from "../count/index-lookups.ts";
import { nameOf, stepsText } from "../count/lists.ts";
import type { Reason } from "../reasons.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { BlockKeys } from "./block-keys.ts";
import type { Evaluation } from "./evaluations.ts";
import type { InstanceKeys } from "./instance-keys.ts";
import { hasNoKeys } from "./items/no-keys.ts";
import type { KeySource } from "./key-source.ts";
import { type KeyOfInstance, type Placement, placeMoves } from "./placement.ts";

/** The moves that can be written now, and the modules whose moves are left to `tfmod moves`. */
export interface PlacedMoves {
  placements: Placement[];
  deferredIn: Module[];
}

/** The refusals that only the moves cause. The rewrite itself needs no values. */
const DEFERRABLE: ReadonlySet<Reason> = new Set([
  "unseen-inputs",
  "private-value",
  "needs-state",
  "unknown-workspace",
  "deployments-disagree",
  "state-disagrees",
  "no-items",
  "unguardable-keys",
]);

/** Of a module instance only the inputs matter here, not what its call waits for. */
function valueInputs(node: GraphNode): readonly GraphNode[] {
  if (node.declaration.kind === "data") return dependenciesOf(node);
  return dependenciesOf(node).filter(({ isStart }) => !isStart);
}

/** Whether a list that is out of sight may have keys that are unknown until apply, which `for_each` rejects. */
function mayBeComputed(
  block: Declaration,
  { selector, idFlow }: KeySource,
  unseen: readonly Evaluation<InstanceKeys>[],
): boolean {
  if (idFlow || selector.isMap || unseen.length === 0) return false;
  const paths = new Set(unseen.flatMap(({ instance }) => instance?.path ?? pathsTo(block.module)));
  const readsResource = [...paths].some((path) =>
    [...upstreamOf(nodesReadBy(path, selector.list.node), valueInputs)].some(isManaged),
  );
  // A module's callers pass `subnet_ids = aws_subnet.a[*].id`. A root's variables are always known.
  const names = selector.fields.map((steps) => String(steps.at(-1) ?? nameOf(selector.list.node)));
  const feeds = indexLookupsOf(block)
    .filter(
      ({ collection, field }) =>
        collection.id === selector.id && selector.fields.some((steps) => stepsText(steps) === stepsText(field.steps)),
    )
    .map(({ use, field }) => feedOf(use, field.nodePath));
  const isId = [...names, ...feeds].some((name) => /(^|_)(id|arn|self_link)s?$/.test(name));
  return readsResource || (isId && unseen.some(({ deployment }) => deployment?.whyPublished));
}

/** Whether `--defer-moves` would get past a refusal. */
export function isDeferrable(
  refusal: Refusal,
  block: Declaration,
  source: KeySource,
  { evaluations }: BlockKeys,
): boolean {
  if (!DEFERRABLE.has(refusal.reason) || refusal.isUrgent) return false;
  const unseen = evaluations.filter(({ result }) => hasNoKeys(result) || result.current.length === 0);
  return !mayBeComputed(block, source, unseen);
}

export function suggestDeferring(refusal: Refusal): Refusal {
  return {
    ...refusal,
    flags: refusal.flags ?? ["--defer-moves"],
    nextStep: `${refusal.nextStep} Or run tfmod fix --defer-moves, and then tfmod moves in each deployment.`,
  };
}

/** Places a block's moves. With `--defer-moves`, a module whose deployments give no one set of moves gets none. */
export function placeOrDefer(
  block: Declaration,
  source: KeySource,
  found: BlockKeys,
  keyOf?: KeyOfInstance,
): PlacedMoves | Refusal {
  const place = (evaluations: Evaluation<InstanceKeys>[]): Placement[] | Refusal =>
    placeMoves(block, { evaluations }, keyOf);
  const all = place(found.evaluations);
  if (!isRefusal(all)) return { placements: all, deferredIn: [] };
  if (!isDeferrable(all, block, source, found)) return all;
  if (!block.module.project.options.deferMoves) return suggestDeferring(all);
  // Keys that repeat, or are computed, in a deployment in sight would fail there.
  const lasting = found.evaluations
    .map((one) => place([one]))
    .find((one) => isRefusal(one) && !DEFERRABLE.has(one.reason));
  if (lasting) return lasting as Refusal;

  const byModule = new Map<Module, Evaluation<InstanceKeys>[]>();
  for (const evaluation of found.evaluations)
    addTo(byModule, evaluation.unitFolder ?? (evaluation.calls[0] ?? block).module, evaluation);
  const placed = [...byModule].map(([module, evaluations]) => ({ module, result: place(evaluations) }));
  return {
    placements: placed.flatMap(({ result }) => (isRefusal(result) ? [] : result)),
    deferredIn: placed.flatMap(({ module, result }) => (isRefusal(result) ? module : [])),
  };
}

/** A root or a Terragrunt unit that is left without moves for a block. */
export interface DeferredRoot {
  folder: Module;
  /** The block as the root addresses it, without keys. */
  address: string;
  /** A published module gets no guard, since its callers have moves of their own. */
  isPublished: boolean;
}

export function deferredRoots(block: Declaration, deferredIn: readonly Module[]): DeferredRoot[] {
  const { project } = block.module;
  const deployments = deploymentsIn(project);
  const isPublished = (module: Module): boolean =>
    deployments.isRoot(module) && deployments.of(module).some(({ whyPublished }) => whyPublished);
  return (deferredIn.length > 0 ? pathsTo(block.module) : []).flatMap(({ top, calls }) => {
    const chain = [...calls, block];
    const isDeferred = chain.some(
      ({ module }) => deferredIn.includes(module) && (module === top || !isPublished(module)),
    );
    const address = chain.map((one) => one.address).join(".");
    return [...new Set(deployments.of(top).map((one) => movesHomeOf(project, one)))]
      .filter((folder) => isDeferred || deferredIn.includes(folder))
      .map((folder) => ({ folder, address, isPublished: isPublished(top) }));
  });
}
