import { literalOf } from "../../../src/hcl/access.ts";
import { quote } from "../../../src/hcl/quote.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { canonical, stepsText } from "../../../src/refactor/count/lists.ts";
import { type BlockReference, isTrigger } from "../../../src/refactor/edits/block-references.ts";
import type { KnownKeys } from "../../../src/refactor/keys/placement.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import { addressesIn, type Reference } from "../../../src/terraform/config/references.ts";
import { pathsTo } from "../../../src/terraform/deployments/callers.ts";
import { nodeAt, reaches } from "../../../src/terraform/graph/graph.ts";
import { editRefusal } from "../requirements.ts";
import type { KeyCode } from "./key-code.ts";

export function isInReplaced({ context }: KeyCode, { parents }: Reference): boolean {
  return parents.some((parent) => context.replaced.has(parent));
}

/** The key that every deployment has at a position. */
export function keyAtPosition(evaluations: readonly KnownKeys[], position: unknown): string | undefined {
  const keys = new Set(
    evaluations.flatMap(({ result }) => (result.isDisabled ? [] : (result.current[Number(position)] ?? []))),
  );
  return keys.size === 1 ? [...keys][0] : undefined;
}

/** Why the names that a rewrite brings in would mean something else where it puts them. */
export function shadowRefusal({ conversion }: KeyCode, { bound }: Reference): Refusal | undefined {
  if (bound.size === 0) return undefined;
  const { list } = conversion.source.selector;
  const addresses = [conversion.block.address, ...addressesIn(list.node).map(({ address }) => address)];
  const hidden = ["each", "local", "var", ...addresses.map((address) => address.split(".")[0] ?? "")].find((root) =>
    bound.has(root),
  );
  return hidden === undefined
    ? undefined
    : refuse(
        "shadowed-name",
        `a loop around one of its uses hides the name ${hidden}`,
        `Rename the loop's variable ${hidden}.`,
      );
}

/** `module.a[0].x` waits for one output. With a key that is looked up, it waits for the whole module. */
function cycleRefusal({ conversion: { block } }: KeyCode, read: BlockReference): Refusal | undefined {
  if (block.kind !== "module" || read.kind !== "one" || read.splat || literalOf(read.index) === undefined)
    return undefined;
  const holder = block.module.owner(read.reference.holder);
  const providers = block.module.blocksOfKind("provider");
  const isCycle = pathsTo(block.module).some((path) => {
    const waiters = reaches(
      providers.map((provider) => nodeAt(path, provider)),
      (node) => node === nodeAt(path, holder),
    );
    return waiters || reaches([nodeAt(path, block)], (node) => node === nodeAt(path, holder));
  });
  const why = `${holder.address} reads one of its outputs and feeds it in turn, which a looked-up key would make a cycle`;
  return isCycle
    ? refuse("dependency-cycle", why, "Convert it by hand, and write the key into that reference.")
    : undefined;
}

/** In `for i, name in var.names`, the `name` that stands for `var.names[i]`. */
function loopItemAt(
  { conversion, isMap, forwarded }: KeyCode,
  { parents, file }: Reference,
  index: Expression,
): string | undefined {
  const loop = parents.findLast((parent) => "valueName" in parent);
  if (!loop || isMap || forwarded || conversion.isLimited || index.start < loop.collection.end) return undefined;
  const isOverList =
    canonical(conversion.block.module, { file, node: loop.collection }) === conversion.source.selector.id;
  return isOverList && index.kind === "variable" && index.name === loop.keyName ? loop.valueName : undefined;
}

function textOf(code: KeyCode, read: Exclude<BlockReference, { kind: "fixed" }>): string {
  const { address } = code.conversion.block;
  if (read.kind === "size") return address;
  const { rewriter } = code.context;
  const { file, bound } = read.reference;
  const steps = read.splat
    ? rewriter.textOf({ file, node: { start: splatItemOf(read.splat.each).end, end: read.splat.end } })
    : stepsText((read.kind === "all" && read.steps) || []);
  if (read.kind === "all" && code.isMap) {
    // A loop over a map already goes in key order.
    if (read.steps) return rewriter.textOf({ file, node: read.node });
    return `values(${address})${read.splat ? file.slice(splatItemOf(read.splat.each)) : ""}${steps}`;
  }
  const item = read.kind === "one" && loopItemAt(code, read.reference, read.index);
  if (item) return `${address}[${code.keyOf(item)}]${steps}`;
  const ordered = code.ordered();
  if (read.kind === "one") {
    const index = rewriter.textOf({ file, node: read.index });
    return `${address}[${ordered.keyOf(`${ordered.list}[${index}]`)}]${steps}`;
  }
  const isKey = ordered.keyOf("") === "" && !code.isKeyedByItems;
  const name = code.itemName(`${address} ${steps}`, bound, isKey);
  return `[for ${name} in ${ordered.list} : ${address}[${ordered.keyOf(name)}]${steps}]`;
}

function splatItemOf(each: Expression): Expression {
  return "source" in each ? splatItemOf(each.source) : each;
}

function fixedText(code: KeyCode, { reference, index }: BlockReference & { kind: "fixed" }): string | Refusal {
  const { block, evaluations } = code.conversion;
  const key = keyAtPosition(evaluations, literalOf(index) ?? NaN);
  if (key !== undefined) return `${block.address}[${quote(key)}]`;
  // Waiting for every instance includes waiting for that one.
  if (!isTrigger(reference)) return block.address;
  const why = `${reference.holder.address} names one of its instances by position in replace_triggered_by, which takes no lookup`;
  return refuse(
    "fixed-index-needed",
    why,
    "Key that block by the same list, or trigger it through a terraform_data resource.",
  );
}

/** Rewrites a reference so that it keeps its value and its order. */
export function rewriteReference(code: KeyCode, read: BlockReference): Refusal | undefined {
  const { block } = code.conversion;
  const { reference, node } = read;
  const { rewriter } = code.context;
  const at = { file: reference.file, node };
  if (isInReplaced(code, reference) && (read.kind === "fixed" || code.context.replaced.has(node))) return undefined;
  const refusal =
    editRefusal(block.module.project, reference.holder, "it is referred to", node) ??
    shadowRefusal(code, reference) ??
    cycleRefusal(code, read);
  if (refusal) return refusal;
  rewriter.join(block, reference.holder);
  if (read.kind !== "fixed") return void rewriter.replace(block, at, () => textOf(code, read));
  const text = fixedText(code, read);
  return typeof text === "string" ? void rewriter.replace(block, at, () => text) : text;
}
