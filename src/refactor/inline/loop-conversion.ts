import {
  type CollectionType,
  isConcrete,
  isPrimitiveType,
  type ObjectType,
  sameType,
  type Type,
} from "../../evaluate/typing.ts";
import type { Value } from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import { joinCode } from "../../hcl/expression-text.ts";
import { isIdentifier, quote } from "../../hcl/quote.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesIn } from "../../terraform/config/references.ts";
import { localValue, MAX_DEPTH, withLocals } from "../../terraform/graph/definitions.ts";
import { isOnlyRoot } from "../boundary/callers.ts";
import { staticType } from "../boundary/static-type.ts";
import { blockText } from "../boundary/text.ts";
import { keyText } from "../edits/literals.ts";
import { cast, Inconvertible, isNeverNull, nodesIn, operand } from "./casts.ts";

/** A part of the value that is converted, such as `item.size`. */
interface ValuePart {
  text: string;
  /** Every expression that can give the part its value, where the code shows them all. */
  origins: readonly Expression[] | undefined;
  /** How many loops are around it. */
  depth: number;
  /** A condition around it has ruled out null. */
  isChecked?: boolean;
}

/** What some expressions hold, if `inner` can tell for each of them. */
function partsOf(
  module: Module,
  origins: readonly Expression[] | undefined,
  inner: (node: Expression) => readonly Expression[] | undefined,
): Expression[] | undefined {
  const parts = origins?.map((origin) => {
    let node = unwrap(origin);
    for (let depth = 0; depth < MAX_DEPTH; depth += 1) node = unwrap(localValue(module, node)?.node ?? node);
    return inner(node);
  });
  return parts?.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function itemsIn(node: Expression): readonly Expression[] | undefined {
  if (node.kind === "for") return node.grouped ? undefined : [node.value];
  if (node.kind === "object") return node.entries.map(({ value }) => value);
  return node.kind === "tuple" ? node.items : undefined;
}

function attributeIn(node: Expression, name: string): Expression[] | undefined {
  if (node.kind !== "object" || node.entries.some(({ key }) => literalOf(key) === undefined)) return undefined;
  return node.entries.flatMap(({ key, value }) => (String(literalOf(key)) === name ? value : [])).slice(-1);
}

/** Whether no part of a value is sensitive or unknown unless all of it is. `==` and `try` spread both to the whole. */
function isUniform(module: Module, expression: Expression): boolean {
  return withLocals(module, expression).every((value) => {
    const isPlain = !nodesIn(value).some(
      (node) => node.kind === "call" && /^(sensitive|timestamp|uuid|bcrypt)$|::/.test(node.name),
    );
    const isWhole = addressesIn(value).every(({ address, node }) => {
      if (!address.startsWith("var.")) return /^(local|path|terraform)\./.test(address);
      return isOnlyRoot(module) && (node === expression || !module.declaration(address)?.isSet("sensitive"));
    });
    return isPlain && isWhole;
  });
}

/** Converts a value that is not written out, with a loop for each collection and an entry for each attribute. */
export class LoopConverter {
  constructor(
    private readonly module: Module,
    private readonly node: Expression,
    /** Writes an optional attribute's default. */
    private readonly constant: (value: Value, type: Type) => string,
  ) {}

  /** Without `isExact`, a tuple may stand for the outermost list. All inside it has its exact type. */
  convert(text: string, type: Type, isExact: boolean): string {
    return this.part({ text, origins: [this.node], depth: 0 }, type, isExact);
  }

  private requireUniform(): void {
    if (!isUniform(this.module, this.node)) throw new Inconvertible();
  }

  private isNeverNull({ origins, isChecked }: ValuePart): boolean {
    return isChecked ?? origins?.every((origin) => isNeverNull(this.module, origin)) ?? false;
  }

  private hasType({ origins }: ValuePart, type: Type): boolean {
    const types = origins?.map((origin) => staticType(this.module, origin));
    return isPrimitiveType(type) && !!types?.length && types.every((one) => one && sameType(one.type, type));
  }

  private part(part: ValuePart, type: Type, isExact = true): string {
    const { text } = part;
    if (type.kind === "any" || this.hasType(part, type)) return text;
    if (isPrimitiveType(type)) return `to${type.kind}(${text})`;
    if (type.kind === "tuple") throw new Inconvertible();
    if (type.kind !== "object" && type.kind !== "set" && type.element.kind === "string") return cast(text, type);
    const converted = type.kind === "object" ? this.object(part, type) : this.collection(part, type);
    if (this.isNeverNull(part)) return isExact && type.kind !== "object" ? cast(converted, type) : converted;
    const isFlat = part.origins?.[0] === this.node && type.kind !== "object" && isPrimitiveType(type.element);
    if (!isFlat) this.requireUniform();
    const guarded = `(${text} == null ? null : ${converted})`;
    return isExact ? cast(guarded, type) : guarded;
  }

  private collection({ text, origins, depth }: ValuePart, { kind, element }: CollectionType): string {
    // Terraform gives the items of `list(any)` a type in common, which a loop does not.
    if (!isConcrete(element)) throw new Inconvertible();
    const [key, name] = depth === 0 ? ["key", "item"] : [`key_${depth + 1}`, `item_${depth + 1}`];
    const item = this.part({ text: name, origins: partsOf(this.module, origins, itemsIn), depth: depth + 1 }, element);
    const head = joinCode(kind === "map" ? `for ${key}, ${name} in ` : `for ${name} in `, text);
    const loop = kind === "map" ? `{ ${head} : ${key} => ${item} }` : `[${head} : ${item}]`;
    return kind === "set" ? `toset(${loop})` : loop;
  }

  private object(part: ValuePart, type: ObjectType): string {
    const lines = [...type.attributes].map(
      ([name, wanted]) => `${keyText(name)} = ${this.attribute(part, name, wanted, type.optional?.get(name))}`,
    );
    return blockText("", lines).trimStart();
  }

  /** `fallback` is set for an optional attribute, and takes the place of one that is missing or null. */
  private attribute(object: ValuePart, name: string, type: Type, fallback: Value | undefined): string {
    const origins = partsOf(this.module, object.origins, (node) => attributeIn(node, name));
    const text = isIdentifier(name) ? `${object.text}.${name}` : `${object.text}[${quote(name)}]`;
    const part = { text, origins, depth: object.depth };
    if (!fallback) return this.part(part, type);
    const initial = this.constant(fallback, type);
    if (origins?.length === 0) return initial;
    const isAlwaysThere = origins !== undefined && origins.length === object.origins?.length;
    if (isAlwaysThere && (fallback.kind === "null" || this.isNeverNull(part))) return this.part(part, type);
    if (!isPrimitiveType(type)) this.requireUniform();
    if (type.kind === "any") throw new Inconvertible();
    if (isPrimitiveType(type) && (fallback.kind === "null" || this.isNeverNull(part))) {
      return `to${type.kind}(try(${text}, ${fallback.kind === "null" ? "null" : initial}))`;
    }
    const branches = [initial, this.part({ ...part, isChecked: true }, type)];
    return `try(${text}, null) == null ? ${branches.map(operand).join(" : ")}`;
  }
}
