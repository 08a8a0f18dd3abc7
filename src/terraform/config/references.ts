import { attributeOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import type { Attribute, Block, Expression } from "../../hcl/syntax.ts";
import { NOTHING_BOUND, unwrap, walk } from "../../hcl/walk.ts";
import type { Declaration } from "./declaration.ts";
import type { Module } from "./module.ts";

/** One mention of something by its address, such as `aws_subnet.a`, `var.a` or `count.index`. */
export interface Reference {
  address: string;
  /** The address itself, without the steps that follow it. */
  node: Expression;
  /** The expressions around it, outermost first. */
  parents: readonly Expression[];
  /** Names that a `for` or a dynamic block binds here. */
  bound: ReadonlySet<string>;
  attribute: Attribute;
  /** The nested blocks around the attribute, outermost first. */
  blocks: readonly Block[];
  file: HclFile;
  /** The block or local as written, which may be an override. */
  holder: Declaration;
}

const THREE_PART_ROOTS = new Set(["data", "ephemeral", "resource"]);

/** Arguments that look like references and are not, each with the blocks in which that is so. */
const NOT_REFERENCES = new Map([
  ["type", /^variable$/],
  ["iterator", /(^|\.)dynamic$/],
  ["ignore_changes", /^\w+\.lifecycle$/],
]);

/** Arguments that name providers. In OpenTofu's `aws.by_region[var.region]`, only the key has references. */
const PROVIDER_ARGUMENTS = new Map([
  ["provider", /^(resource|data|ephemeral|action|import|check\.data)$/],
  ["providers", /^(module|run)$/],
]);

/** The address that an expression is, if it is exactly one. */
export function addressAt(node: Expression, bound: ReadonlySet<string> = NOTHING_BOUND): string | undefined {
  if (node.kind !== "attribute") return undefined;
  const { source } = node;
  if (source.kind === "variable") {
    return bound.has(source.name) || THREE_PART_ROOTS.has(source.name) ? undefined : `${source.name}.${node.name}`;
  }
  if (source.kind !== "attribute" || source.source.kind !== "variable") return undefined;
  const root = source.source.name;
  if (!THREE_PART_ROOTS.has(root) || bound.has(root)) return undefined;
  // `resource.aws_vpc.a` is the long way to write `aws_vpc.a`.
  return `${root === "resource" ? "" : `${root}.`}${source.name}.${node.name}`;
}

export type Mention = Pick<Reference, "address" | "node" | "parents">;

/** Every address that an expression mentions, with its node. */
export function addressesIn(expression: Expression): Mention[] {
  const found: Mention[] = [];
  walk(expression, (node, parents, bound) => {
    const address = addressAt(node, bound);
    if (!address) return undefined;
    found.push({ address, node, parents });
    return false;
  });
  return found;
}

/** The name by which a dynamic block's content reads its item. */
export function iteratorOf(dynamic: Block): string | undefined {
  const iterator = attributeOf(dynamic, "iterator");
  const node = iterator && unwrap(iterator.value);
  if (node?.kind === "literal") return String(node.value);
  return node?.kind === "variable" ? node.name : dynamic.labels[0];
}

/** Whether a node stands between the brackets of an index, as `var.b` does in `a[var.b]`. */
export function isInIndexKey(node: Expression, parents: readonly Expression[]): boolean {
  return parents.some((parent) => parent.kind === "index" && parent.key.start <= node.start);
}

const referencesByHolder = new WeakMap<Declaration, Reference[]>();

/** The references that a block or a local makes, as written. */
export function referencesIn(holder: Declaration): Reference[] {
  return referencesByHolder.getOrInsertComputed(holder, () => {
    const found: Reference[] = [];
    const visitAttribute = (attribute: Attribute, blocks: Block[], iterators: ReadonlySet<string>): void => {
      if (attribute.value.kind === "literal") return;
      const isAmong = (table: Map<string, RegExp>): boolean | undefined =>
        table.get(attribute.name)?.test([holder.kind, ...blocks.map(({ type }) => type)].join("."));
      if (isAmong(NOT_REFERENCES)) return;
      const namesProviders = isAmong(PROVIDER_ARGUMENTS);
      walk(attribute.value, (node, parents, inner) => {
        if (node.kind !== "attribute" || (namesProviders && !isInIndexKey(node, parents))) return undefined;
        const bound = iterators.size === 0 ? inner : new Set([...iterators, ...inner]);
        const address = addressAt(node, bound);
        if (!address) return undefined;
        found.push({ address, node, parents, bound, attribute, blocks, file: holder.file, holder });
        return false;
      });
    };
    const visitBlock = (block: Block, blocks: Block[], outer: ReadonlySet<string>): void => {
      const iterator = block.type === "dynamic" ? iteratorOf(block) : undefined;
      const inner = iterator ? new Set([...outer, iterator]) : outer;
      for (const attribute of block.attributes) {
        visitAttribute(attribute, blocks, attribute.name === "for_each" ? outer : inner);
      }
      for (const nested of block.blocks) visitBlock(nested, [...blocks, nested], inner);
    };
    if (holder.local) visitAttribute(holder.local, [], NOTHING_BOUND);
    else visitBlock(holder.block, [], NOTHING_BOUND);
    return found;
  });
}

const referencesByAddress = new WeakMap<Declaration, Map<string, Reference[]>>();
const referencesByModule = new WeakMap<Module, Map<string, Reference[]>>();

/** Every reference to an address in a module: in override, JSON, hidden and test files too. */
export function referencesTo(module: Module, address: string): Reference[] {
  const known = referencesByModule.getOrInsertComputed(module, () => new Map());
  return [...known.getOrInsertComputed(address, () => findReferences(module, address))];
}

function findReferences(module: Module, address: string): Reference[] {
  const [root, name] = [address.slice(0, address.indexOf(".")), address.slice(address.lastIndexOf(".") + 1)];
  const grouped = (holder: Declaration): Map<string, Reference[]> =>
    Map.groupBy(referencesIn(holder), (reference) => reference.address);
  return module
    .mentioning(name)
    .filter((holder) => referencesByAddress.has(holder) || module.project.mayMention(holder, root))
    .flatMap((holder) => referencesByAddress.getOrInsertComputed(holder, grouped).get(address) ?? []);
}
