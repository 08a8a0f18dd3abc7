import { convert } from "../../evaluate/convert.ts";
import {
  type CollectionType,
  innerTypes,
  isConcrete,
  isPrimitiveType,
  type ObjectType,
  sameType,
  type Type,
  withoutOptional,
} from "../../evaluate/typing.ts";
import type { Value } from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import type { Expression, ObjectExpression, Range } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Module } from "../../terraform/config/module.ts";
import { evaluateStatically } from "../../terraform/config/static-values.ts";
import { fits, staticType } from "../boundary/static-type.ts";
import { blockText } from "../boundary/text.ts";
import { constantText, keyText } from "../edits/literals.ts";
import { cast, enclosable, Inconvertible, isNeverNull, operand } from "./casts.ts";
import { ConversionLevel } from "./conversion-level.ts";
import { LoopConverter } from "./loop-conversion.ts";

function hasDefaults(type: Type): boolean {
  const own = type.kind === "object" && [...(type.optional?.values() ?? [])].some(({ kind }) => kind !== "null");
  return own || innerTypes(type).some(hasDefaults);
}

function literal(value: Value | undefined): string {
  const text = value && constantText(value);
  if (text === undefined) throw new Inconvertible();
  return text;
}

/** Writes, as an expression, what Terraform does to a value that is given to a variable with a type. */
export class TypeConverter {
  constructor(
    /** Where the expressions' names are looked up. */
    private readonly module: Module,
    private readonly textOf: (range: Range) => string,
    private readonly level: number,
  ) {}

  convert(expression: Expression, type: Type): string {
    const node = unwrap(expression);
    const text = this.textOf(expression);
    const known = hasDefaults(type) ? undefined : staticType(this.module, node);
    const isExact = known?.isExact && sameType(known.type, withoutOptional(type));
    if (type.kind === "any" || isExact) return text;
    if (literalOf(node) === null) return this.nullOf(type);
    if (isPrimitiveType(type)) return this.primitive(node, text, type);
    const isFitting = known !== undefined && fits(known.type, withoutOptional(type));
    if (isFitting && this.level < ConversionLevel.types) return text;
    return this.written(node, type) ?? (isFitting ? cast(text, type) : this.opaque(expression, type));
  }

  /** `fallback` takes the place of null. `isTyped` says that the value has the type already. */
  convertOr(node: Expression, type: Type, fallback: () => string, isTyped = false): string {
    if (literalOf(node) === null) return fallback();
    const text = isTyped ? this.textOf(node) : this.convert(node, type);
    if (isNeverNull(this.module, node)) return text;
    const [given, other] = [text, fallback()].map(operand);
    const isNull = `${operand(this.textOf(node))} == null`;
    // Without a type, the conditional would convert both branches to a common one.
    if (!isConcrete(type)) return `[${given}, ${other}][${isNull} ? 1 : 0]`;
    return `${isNull} ? ${other} : ${given}`;
  }

  private nullOf(type: Type): string {
    if (this.level < ConversionLevel.types || type.kind === "any") return "null";
    return isPrimitiveType(type) || ("element" in type && type.element.kind === "any")
      ? `to${type.kind}(null)`
      : cast("null", type);
  }

  private primitive(node: Expression, text: string, type: Type): string {
    if (node.kind === "literal" && !node.inexact) {
      return literal(convert(evaluateStatically(this.module, node), type));
    }
    return type.kind === "string" && this.level === ConversionLevel.text ? text : `to${type.kind}(${enclosable(text)})`;
  }

  private atLeast(level: number): TypeConverter {
    return new TypeConverter(this.module, this.textOf, Math.max(this.level, level));
  }

  /** A node's text with some parts of it converted. */
  private withParts(node: Expression, parts: readonly Expression[], typeAt: (at: number) => Type): string {
    let [text, copied] = ["", node.start];
    for (const [at, part] of parts.entries()) {
      text += this.textOf({ start: copied, end: part.start }) + this.convert(part, typeAt(at));
      copied = part.end;
    }
    return text + this.textOf({ start: copied, end: node.end });
  }

  /** Converts a tuple or an object that is written out, item by item. */
  private written(node: Expression, type: Type): string | undefined {
    if (node.kind === "tuple" && type.kind === "tuple" && node.items.length === type.items.length) {
      return this.withParts(node, node.items, (at) => type.items[at]!);
    }
    if (node.kind === "object" && type.kind === "object") return this.object(node, type);
    if (!("element" in type) || node.kind !== (type.kind === "map" ? "object" : "tuple")) return undefined;
    return this.collection(node, node.kind === "tuple" ? node.items : node.entries.map(({ value }) => value), type);
  }

  private collection(node: Expression, items: readonly Expression[], type: CollectionType): string {
    const { kind, element } = type;
    const isWrapped = kind === "set" || this.level === ConversionLevel.types || !isConcrete(element);
    const inner = isWrapped
      ? this.atLeast(isPrimitiveType(element) ? ConversionLevel.values : ConversionLevel.types)
      : this;
    const text = inner.withParts(node, items, () => element);
    if (items.length === 0 && this.level === ConversionLevel.types && element.kind !== "any") return cast(text, type);
    return isWrapped ? `to${kind}(${text})` : text;
  }

  private object(node: ObjectExpression, type: ObjectType): string {
    const given = new Map(node.entries.map(({ key, value }) => [literalOf(key)?.toString(), value]));
    if (given.has(undefined)) throw new Inconvertible();
    const names = [...given.keys()] as string[];
    const isComplete = node.entries.length === type.attributes.size && names.every((name) => type.attributes.has(name));
    if (isComplete && !hasDefaults(type)) {
      return this.withParts(node, [...given.values()], (at) => type.attributes.get(names[at]!)!);
    }
    const lines = [...type.attributes].map(([name, wanted]) => {
      const [value, fallback] = [given.get(name), type.optional?.get(name)];
      const initial = (): string => this.constant(fallback, wanted);
      if (value && (fallback?.kind ?? "null") === "null") return `${keyText(name)} = ${this.convert(value, wanted)}`;
      return `${keyText(name)} = ${value ? this.convertOr(value, wanted, initial) : initial()}`;
    });
    return blockText("", lines).trimStart();
  }

  private constant(value: Value | undefined, type: Type): string {
    const text = literal(value);
    const converter = new TypeConverter(this.module, ({ start, end }) => text.slice(start, end), this.level);
    return converter.convert(parseExpression(text, "a default"), type);
  }

  /** Converts a collection or an object that is not written out. */
  private opaque(node: Expression, type: Type): string {
    const looped = (): string =>
      new LoopConverter(this.module, node, (value, wanted) =>
        this.atLeast(ConversionLevel.types).constant(value, wanted),
      ).convert(operand(this.textOf(node)), type, this.level === ConversionLevel.types);
    if (!("element" in type)) return looped();
    const { kind, element } = type;
    const text = enclosable(this.textOf(node));
    if (element.kind === "any") return `to${kind}(${text})`;
    if (element.kind !== "string") return looped();
    const strings: Type = { kind: kind === "map" ? "map" : "list", element };
    if (kind === "set") {
      const known = staticType(this.module, node);
      const isOfStrings = known && this.level < ConversionLevel.types && fits(known.type, strings);
      return `toset(${isOfStrings ? text : cast(this.textOf(node), strings)})`;
    }
    if (this.level > ConversionLevel.text) return cast(this.textOf(node), strings);
    // A set has no indexes.
    return kind === "map" || ["for", "splat"].includes(node.kind) ? this.textOf(node) : `tolist(${text})`;
  }
}
