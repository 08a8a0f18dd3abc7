import { isCall, literalOf } from "../../../src/hcl/access.ts";
import { quote } from "../../../src/hcl/quote.ts";
import { stepsText } from "../../../src/hcl/steps.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { canonical } from "../../../src/refactor/count/lists.ts";
import { positionKeysOf } from "../../../src/refactor/count/position-keys.ts";
import { isEditable } from "../../../src/refactor/edits/block-edits.ts";
import { type BlockReference, isTrigger } from "../../../src/refactor/edits/block-references.ts";
import { nounOf } from "../../../src/refactor/edits/names.ts";
import { wrapValue } from "../../../src/refactor/edits/wrap.ts";
import type { KnownKeys } from "../../../src/refactor/keys/placement.ts";
import { plural } from "../../../src/refactor/name-meanings.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { addressesIn, type Reference } from "../../../src/terraform/config/references.ts";
import { editRefusal } from "../requirements.ts";
import type { KeyCode } from "./key-code.ts";
import { wholeModuleRefusal } from "./module-references.ts";
import { instancesByPosition } from "./position-keyed.ts";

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

function textOf(
  code: KeyCode,
  read: Exclude<BlockReference, { kind: "fixed" }>,
  shared: readonly BlockReference[],
): string {
  const { address } = code.conversion.block;
  if (read.kind === "size") return address;
  const { rewriter } = code.context;
  const { file } = read.reference;
  const steps = read.splat
    ? rewriter.textOf({ file, node: { start: splatItemOf(read.splat.each).end, end: read.splat.end } })
    : stepsText((read.kind === "all" && read.steps) || []);
  const keys = positionKeysOf(code.conversion.block);
  if (keys && (read.kind === "all" || keys.loop.node.condition)) {
    const instances = instancesByPosition(code, keys, isMovable(read.reference));
    return read.kind === "all" ? instances : `${instances}[${rewriter.textOf({ file, node: read.index })}]`;
  }
  if (read.kind === "all" && code.isMap) {
    // A loop over a map already goes in key order.
    if (read.steps) return rewriter.textOf({ file, node: read.node });
    return `values(${address})${read.splat ? file.slice(splatItemOf(read.splat.each)) : ""}${steps}`;
  }
  const item = read.kind === "one" && loopItemAt(code, read.reference, read.index);
  if (item) return `${address}[${code.keyOf(item)}]${steps}`;
  if (read.kind === "one") {
    const ordered = code.ordered();
    const index = rewriter.textOf({ file, node: read.index });
    return `${address}[${ordered.keyOf(`${ordered.list}[${index}]`)}]${steps}`;
  }
  return listText(code, read, steps, shared);
}

/** The instances, or one attribute of each, in their old order. `shared` holds the references that need the same list. */
function listText(code: KeyCode, read: BlockReference, steps: string, shared: readonly BlockReference[]): string {
  const { block } = code.conversion;
  const { attribute, file, bound } = read.reference;
  const isWholeValue = (one: BlockReference): boolean => one.reference.attribute.value === one.node;
  const named = shared.find(
    (one) => one.reference.holder.local && isWholeValue(one) && isEditable(block.module.owner(one.reference.holder)),
  );
  if (named && named !== read) return named.reference.holder.address;
  const isHoisted = shared.length > 1 && !named;
  const ordered = code.ordered();
  const name = code.itemName(`${block.address} ${steps}`, isHoisted ? undefined : bound, ordered.holdsKeys);
  const value = `[for ${name} in ${ordered.list} : ${block.address}[${ordered.keyOf(name)}]${steps}]`;
  if (isHoisted)
    return code.context.locals.add(block, { name: `${nounOf(block)}_${plural(steps.slice(1) || "instance")}`, value });
  return isWholeValue(read) ? wrapValue(file, file.indentAt(attribute.start), attribute.name, value) : value;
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

function rewriteReference(code: KeyCode, read: BlockReference, shared: readonly BlockReference[]): Refusal | undefined {
  const { block } = code.conversion;
  const { reference, node } = read;
  const { rewriter } = code.context;
  const at = { file: reference.file, node };
  if (isInReplaced(code, reference) && (read.kind === "fixed" || code.context.replaced.has(node))) return undefined;
  const refusal =
    editRefusal(block.module.project, reference.holder, "it is referred to", node) ??
    shadowRefusal(code, reference) ??
    wholeModuleRefusal(code, read);
  if (refusal) return refusal;
  rewriter.join(block, reference.holder);
  if (read.kind !== "fixed") return void rewriter.replace(block, at, () => textOf(code, read, shared));
  const text = fixedText(code, read);
  return typeof text === "string" ? void rewriter.replace(block, at, () => text) : text;
}

/** Whether a reference can go through a local. A data source waits only for the resources that it names itself. */
function isMovable({ holder }: Reference): boolean {
  return ["resource", "module", "output", "locals"].includes(holder.kind);
}

/** The attribute in `aws_subnet.a[*].id`, or "" for the whole list, where a local could hold that list instead. */
function sharableAttribute(code: KeyCode, read: BlockReference): string | undefined {
  const { parents, file } = read.reference;
  if (
    read.kind !== "all" ||
    !isMovable(read.reference) ||
    positionKeysOf(code.conversion.block) ||
    isInReplaced(code, read.reference)
  )
    return undefined;
  const steps = read.splat
    ? file.slice({ start: splatItemOf(read.splat.each).end, end: read.splat.end })
    : stepsText(read.steps ?? []);
  const isTried = parents.some((parent) => isCall(parent, "try", "can"));
  return (isTried ? /^(\.id|\.arn)?$/ : /^(\.\w+)?$/).test(steps) ? steps : undefined;
}

/** Rewrites the references to a block so that each keeps its value and its order. A list that several need gets a name. */
export function rewriteReferences(code: KeyCode, reads: readonly BlockReference[]): Refusal | undefined {
  const byAttribute = Map.groupBy(reads, (read) => sharableAttribute(code, read));
  byAttribute.delete(undefined);
  const sharedBy = (read: BlockReference): BlockReference[] => byAttribute.get(sharableAttribute(code, read)) ?? [];
  return reads.map((read) => rewriteReference(code, read, sharedBy(read))).find(Boolean);
}

/** What goes on choosing one of a block's instances by position, other than through its own `count.index`. */
export function positionalReaders(code: KeyCode, reads: readonly BlockReference[]): Declaration[] {
  const isPositional = (read: BlockReference): boolean => {
    const { parents, holder } = read.reference;
    if (read.kind === "all" && positionKeysOf(code.conversion.block)) return true;
    if (read.kind === "one" && loopItemAt(code, read.reference, read.index)) return false;
    const outer = parents[parents.includes(read.node) ? parents.indexOf(read.node) - 1 : parents.length - 1];
    const index = read.kind === "one" ? read.index : outer && isCall(outer, "element") ? outer.args[1] : undefined;
    return index !== undefined && (literalOf(index) !== undefined || !code.context.codes.has(holder));
  };
  return [...new Set(reads.filter(isPositional).map(({ reference }) => reference.holder))];
}
