import type { Unknown } from "../../evaluate/value.ts";
import { quote } from "../../hcl/quote.ts";
import { type Address, blockPath } from "../../terraform/address/address.ts";
import { WORKSPACE } from "../../terraform/config/inputs.ts";
import type { Module } from "../../terraform/config/module.ts";
import { isHiddenInput } from "../../terraform/instances/hidden-inputs.ts";
import { type ModuleInstance, rootInstance } from "../../terraform/instances/instance.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit, Fix, Move } from "../fix.ts";
import { withTests } from "../keys/guard/assumptions.ts";
import { hasSameValue } from "../keys/guard/conditions.ts";
import { withShownInputs } from "../keys/guard/input-cases.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { listed } from "../wording.ts";
import { withDescendants } from "./configuration.ts";
import type { Matching } from "./matching.ts";
import { otherDeployments } from "./other-deployments.ts";
import { rekeyedSteps } from "./rekeying.ts";
import type { Snapshot } from "./snapshot.ts";

export const USE_SCRIPT = "Run tfmod moves --script, which moves this deployment's state alone.";

/** What is unknown about the keys of each `for_each` below a module instance, and about the calls on the way. */
function unknownKeys(top: ModuleInstance): { block: string; value: Unknown }[] {
  return withDescendants(top).flatMap((instance) => {
    const keyed = instance.module.declarations("resource").filter((block) => block.argument("for_each"));
    return [...keyed, ...instance.module.declarations("module")].flatMap((block) => {
      const value = instance.expand(block);
      const isUnknown = !Array.isArray(value) && value.kind === "unknown";
      return isUnknown ? [{ block: blockPath([...instance.steps, { block: block.address }]), value }] : [];
    });
  });
}

/**
 * A condition that holds only with this deployment's values of the inputs that decide some keys. It must cover the
 * `needed` blocks, and with `coversAll` it also holds the inputs of every other `for_each`.
 */
function conditionFor(
  root: Module,
  { deployment }: Snapshot,
  needed: readonly string[],
  coversAll: boolean,
): { inputs: string[]; condition: string | undefined } {
  const isNeeded = (block: string): boolean => needed.some((one) => `${one}.`.startsWith(`${block}.`));
  for (const inputs: string[] = []; ;) {
    const open = unknownKeys(withShownInputs(root, deployment, inputs)).filter(
      ({ block }) => coversAll || isNeeded(block),
    );
    const hidden = open.filter(({ value }) => isHiddenInput(value.cause)).map(({ value }) => value.cause.subject);
    inputs.push(...new Set(hidden));
    if (hidden.length > 0) continue;
    const blocked = open.filter(({ block }) => isNeeded(block)).map(({ value }) => value.cause.subject);
    const parts = inputs.map((input) =>
      input === WORKSPACE && deployment.workspace !== undefined
        ? `${WORKSPACE} == ${quote(deployment.workspace)}`
        : hasSameValue(rootInstance(root.project, deployment), input),
    );
    const isSpelled = blocked.length === 0 && !parts.includes(undefined);
    return {
      inputs: [...new Set([...inputs, ...blocked])],
      condition: isSpelled ? parts.join(" && ") || "true" : undefined,
    };
  }
}

/** A key that comes from the environment, or from a file that git ignores, may be a secret, and is not to be committed. */
export function whyKeysArePrivate(home: Module, { deployment }: Snapshot, moves: readonly Move[]): Refusal | undefined {
  const keyed = moves.flatMap(({ to }) =>
    to.flatMap(({ key }, depth) => (typeof key === "string" ? blockPath(to.slice(0, depth + 1)) : [])),
  );
  const blocks = new Set(keyed);
  const unknown = blocks.size > 0 ? unknownKeys(rootInstance(home.project, deployment)) : [];
  const cause = unknown.find(({ block, value }) => value.cause.kind === "private" && blocks.has(block))?.value.cause;
  const nextStep = `${USE_SCRIPT} If the keys may be committed, pass the value with --var-file or --var instead.`;
  return cause && refuse("private-value", `the keys come from ${cause.subject}, which ${cause.detail} sets`, nextStep);
}

/** Lets a guard of the root pass where a condition holds. Nothing if the guard is in another module. */
function opening(home: Module, guard: Address, condition: string): Edit | undefined {
  const input = guard.length === 1 ? home.declaration(blockPath(guard))?.argument("input") : undefined;
  if (!input) return undefined;
  const { file, node } = input;
  const last = node.kind === "binary" && node.operator === "||" ? node.right : node;
  const isClosed = last.kind === "literal" && last.value === false;
  return isClosed
    ? replace(file, last, condition)
    : replace(file, { start: node.end, end: node.end }, ` || ${condition}`);
}

function unguardable(inputs: readonly string[]): Refusal {
  const why = `the moves depend on ${listed(inputs)}, which may differ in another deployment, and no guard can check that`;
  return refuse("deployments-disagree", why, `${USE_SCRIPT} If there is no other deployment, pass --no-guard.`);
}

/**
 * What keeps the guards true to new `moved` blocks. A guard that stops this deployment learns its values. Where there
 * is none, moves from numbers to keys get one, unless no other deployment can exist.
 */
export function guardChanges(home: Module, matching: Matching, isComplete: boolean): Fix | Refusal {
  const { snapshot, closedGuards, matches } = matching;
  const root = home.project.module(snapshot.deployment.dir);
  const isAlone =
    (snapshot.deployment.isCertain && otherDeployments(home, snapshot).length === 0) ||
    root.project.options.guard === false;
  const rekeyed = [...matches.values()]
    .filter(({ evidence }) => evidence !== "code")
    .flatMap(({ object, to }) => rekeyedSteps(object.renamed, to));
  const blocks = [...new Set(rekeyed.map(({ at }) => blockPath(at)))];
  const isStopped = closedGuards.length > 0;
  if (isStopped ? !isComplete : isAlone || blocks.length === 0) return { edits: [] };

  const { inputs, condition = isAlone ? "true" : undefined } = conditionFor(root, snapshot, blocks, isStopped);
  if (condition === undefined) return unguardable(inputs);
  if (isStopped) {
    const edits = closedGuards.map((guard) => opening(home, guard, condition));
    if (edits.every((edit) => edit !== undefined)) return { edits };
    return refuse("deployments-disagree", "a guard in another module stops this deployment", USE_SCRIPT);
  }
  if (inputs.length === 0) return { edits: [] };
  const assumption = withTests({ kind: "assumption", module: home, block: blocks.join(), inputs, cases: [condition] });
  return isRefusal(assumption) ? { ...assumption, nextStep: USE_SCRIPT } : { edits: [], state: [assumption] };
}
