import { attributeOf, isCall, literalOf } from "../../hcl/access.ts";
import type { Expression, Range } from "../../hcl/syntax.ts";
import { type Declaration, isRepeated } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { Reference } from "../../terraform/config/references.ts";
import { isDependency } from "../boundary/references.ts";
import { isStringAttribute } from "../boundary/static-type.ts";
import { itemName } from "../count/item-name.ts";

/** How one reference is rewritten: `aws_subnet.a[0].id` becomes `var.subnet_ids[0]`. */
export interface Read {
  reference: Reference;
  /** What the variable or the output stands in for. */
  replaced: Range;
  /** The `.id` after an index. */
  dropped?: Range;
  /** The attribute or the output that is read of each instance. Nothing for the whole. */
  attribute?: string;
}

/**
 * A value that crosses the new boundary, as a variable or an output. Each reads one block and cannot fail, so the
 * dependency graph gains no edge, and an index that a condition or a `try` protects stays behind that protection.
 */
export interface Crossing {
  address: string;
  /** Nothing for `path.module`, or for a name that a generated file declares. */
  target: Declaration | undefined;
  attribute?: string;
  reads: Read[];
}

function attributeOfEach(splat: Expression | undefined, source: Expression): string | undefined {
  if (splat?.kind !== "splat" || splat.source !== source) return undefined;
  return splat.each.kind === "attribute" && splat.each.source.kind === "splat-item" ? splat.each.name : undefined;
}

function readOfInstances(reference: Reference, target: Declaration): Read | undefined {
  const { node, parents } = reference;
  const [parent, grandparent] = [parents.at(-1), parents.at(-2)];
  if (!parent) return undefined;
  const dropped = grandparent && { start: parent.end, end: grandparent.end };
  if (parent.kind === "index" && parent.source === node && grandparent?.kind === "attribute") {
    return { reference, replaced: node, dropped, attribute: grandparent.name };
  }
  if (target.argument("count")) {
    const attribute = attributeOfEach(parent, node);
    return attribute === undefined ? undefined : { reference, replaced: parent, attribute };
  }
  const attribute = isCall(parent, "values") ? attributeOfEach(grandparent, parent) : undefined;
  return attribute === undefined ? undefined : { reference, replaced: node, dropped, attribute };
}

/** In `try(aws_db_instance.a[count.index].name, "")` the attribute may be missing. Terraform checks it after a constant key. */
function mayBeMissing({ reference: { parents }, attribute = "" }: Read, target: Declaration): boolean {
  const parent = parents.at(-1);
  const isChecked = parent?.kind === "index" && literalOf(parent.key) !== undefined;
  const isCertain = /^(id|arn)$/.test(attribute) && isStringAttribute(target, attribute);
  return !isChecked && !isCertain && parents.some((one) => isCall(one, "try", "can"));
}

/** OpenTofu's `enabled` makes a block null. */
function mayBeNull({ block }: Declaration): boolean {
  return block.blocks.some((nested) => nested.type === "lifecycle" && attributeOf(nested, "enabled"));
}

function readOf(reference: Reference, target: Declaration | undefined): Read {
  const { node, parents, attribute } = reference;
  const whole = { reference, replaced: node };
  const parent = parents.at(-1);
  if (isDependency(reference)) {
    const items = attribute.value.kind === "tuple" ? attribute.value.items : [];
    const replaced = items.find((item) => item === node || parents.includes(item)) ?? node;
    const isOutput = target?.kind === "module" && !isRepeated(target) && parent?.kind === "attribute";
    return { reference, replaced, attribute: isOutput ? parent.name : undefined };
  }
  if (!target || target.local || target.kind === "variable" || target.isAmbiguous || mayBeNull(target)) return whole;
  if (!isRepeated(target)) {
    return parent?.kind === "attribute" ? { reference, replaced: parent, attribute: parent.name } : whole;
  }
  const read = readOfInstances(reference, target);
  return read && !mayBeMissing(read, target) ? read : whole;
}

/** `depends_on` and `length` are served by any attribute of a resource. */
function takesAnyAttribute({ reference }: Read, target: Declaration | undefined): boolean {
  if (!target?.type) return false;
  return isDependency(reference) || (isRepeated(target) && isCall(reference.parents.at(-1), "length", "keys"));
}

/** Groups references by the value that each needs. */
export function crossingsOf(module: Module, references: readonly Reference[]): Crossing[] {
  const crossings = new Map<string, Crossing>();
  const firstOf = new Map<string, Crossing>();
  const reads = references.map((reference) => {
    const target = module.declaration(reference.address);
    const read = readOf(reference, target);
    return { read, target, isFlexible: takesAnyAttribute(read, target) };
  });
  for (const { read, target, isFlexible } of reads.toSorted((a, b) => Number(a.isFlexible) - Number(b.isFlexible))) {
    const { attribute, reference } = read;
    const { address } = reference;
    const crossing =
      (isFlexible && firstOf.get(address)) ||
      crossings.getOrInsertComputed(`${address} ${attribute}`, (): Crossing => ({
        address,
        target,
        attribute,
        reads: [],
      }));
    crossing.reads.push(read);
    firstOf.getOrInsertComputed(address, () => crossing);
  }
  return [...crossings.values()];
}

/** The expression that gives a crossing its value. */
export function valueText({ address, target, attribute }: Crossing): string {
  if (attribute === undefined || !target) return address;
  if (target.argument("count")) return `${address}[*].${attribute}`;
  if (!target.argument("for_each")) return `${address}.${attribute}`;
  const isPlain = target.kind === "module" || target.type === "terraform_data";
  const item = itemName(isPlain ? target.name : target.type, `key ${address}`);
  return `{ for key, ${item} in ${address} : key => ${item}.${attribute} }`;
}
