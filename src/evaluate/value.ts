import { normalize } from "../hcl/literals.ts";
import type { Expression } from "../hcl/syntax.ts";
import type { Type } from "./typing.ts";

export type Value = Primitive | Sequence | Mapping | Unknown | FailureValue;
export type Primitive = NullValue | BoolValue | NumberValue | StringValue;

interface Marked {
  /** As in Terraform, a collection can be unmarked and hold marked items. */
  readonly sensitive?: true;
  /** What an `EvaluationObserver` noted on the value. Evaluation only keeps it. */
  readonly trace?: object;
}

export interface NullValue extends Marked {
  readonly kind: "null";
  /** The type of a converted null. A bare `null` has none. */
  readonly type?: Type;
}

export interface BoolValue extends Marked {
  readonly kind: "bool";
  readonly value: boolean;
}

export interface NumberValue extends Marked {
  readonly kind: "number";
  readonly value: number;
}

export interface StringValue extends Marked {
  readonly kind: "string";
  readonly value: string;
}

interface CollectionFields extends Marked {
  /** The item type of an empty list, set or map. */
  readonly element?: Type;
  /** The unknown branch that a conditional did not choose. Its type may have made a list of a tuple, or the like. */
  readonly chosenOver?: Unknown;
}

/** A set's items are distinct and in the order in which Terraform walks them. */
export interface Sequence extends CollectionFields {
  readonly kind: "tuple" | "list" | "set";
  readonly items: readonly Value[];
}

export interface Mapping extends CollectionFields {
  readonly kind: "object" | "map";
  readonly entries: ReadonlyMap<string, Value>;
}

/** Why a value is unknown. It travels with the value, so that a refusal can say what would unlock it. */
export interface Cause {
  readonly kind: "computed" | "unsupported" | "data" | "module" | "variable" | "private" | "workspace";
  /** What is unknown, such as `var.names` or `timestamp()`. Never holds a value. */
  readonly subject: string;
  /** Why, as a clause: "the backend is partial". */
  readonly detail?: string;
}

/** An input that is not known but can be tried case by case, such as the workspace. */
export interface Choice {
  readonly id: string;
  /** Strings that the input is known not to be. */
  readonly excluded: readonly string[];
}

/** The cases of a choice that would let evaluation go on. Strings leave one more case: none of them. */
export interface Split {
  readonly id: string;
  readonly cases: readonly string[] | readonly boolean[];
}

export interface Unknown extends Marked {
  readonly kind: "unknown";
  readonly cause: Cause;
  /** Set on an object whose attributes are worked out on demand: `var`, `local`, a module instance. */
  readonly attribute?: (name: string) => Value;
  /** Set on the instances of a resource whose `count` or `for_each` is unknown: what any one of them is like. */
  readonly item?: Unknown;
  /** Set while the value is exactly that choice; anything computed from it loses this. */
  readonly choice?: Choice;
  /** Passed on to whatever is computed from this value. */
  readonly split?: Split;
  /** The value's type, where that much is known. */
  readonly type?: Type;
  /** Set on a number that lies strictly between this integer and the next, which is enough to round it. */
  readonly floor?: number;
}

/** Terraform would certainly raise an error here, which `try` and `can` catch. When in doubt, a value is unknown. */
export interface FailureValue extends Marked {
  readonly kind: "failure";
  /** The message never quotes a value, which might be sensitive. */
  readonly message: string;
  /** The type that a failed conditional still has, which matters when it is itself a branch not taken. */
  readonly type?: Type;
}

/** Sees values as they are worked out. What it returns is used in their place. */
export interface EvaluationObserver {
  /** `operands` holds the values of the expression's parts, in the order in which they were evaluated. */
  result(expression: Expression, value: Value, operands: readonly Value[]): Value;
  /** The `i` of `[for i, x in list : ...]`. */
  loopKey(collection: Sequence | Mapping, key: Value): Value;
  /** What one turn of a `for` gives. `selectors` are its condition and its key, where it has them. */
  loopValue(collection: Sequence | Mapping, position: number, value: Value, selectors: readonly Value[]): Value;
}

/** Where an expression gets its names and files. */
export interface EvaluationScope {
  observer?: EvaluationObserver;
  /** The value of a root name: `var`, `local`, `count`, a resource type. */
  lookup(name: string): Value;
  /** The text of a file, by the path that the expression gave. A failure if there is none. */
  readFile(path: string): StringValue | Unknown | FailureValue;
  /** The regular files at any depth below a folder, relative to it and with `/`. The caller matches them to the pattern. */
  listFiles(path: string, pattern: string): string[] | Unknown;
  /** Calls a function that Terraform lacks, such as one of Terragrunt's. Nothing if there is none of that name. */
  call?(name: string, args: readonly Value[]): Value | undefined;
}

export const NULL: NullValue = { kind: "null" };

export function bool(value: boolean): BoolValue {
  return { kind: "bool", value };
}

export function number(value: number): NumberValue {
  return { kind: "number", value };
}

/** Terraform keeps every string in NFC. */
export function string(value: string): StringValue {
  return { kind: "string", value: normalize(value) };
}

export function tuple(items: readonly Value[]): Sequence {
  return { kind: "tuple", items };
}

export function object(entries: Iterable<readonly [string, Value]>): Mapping {
  return { kind: "object", entries: new Map(entries) };
}

export function unknown(cause: Cause): Unknown {
  return { kind: "unknown", cause };
}

export function failure(message: string): FailureValue {
  return { kind: "failure", message };
}

export function markSensitive<T extends Value>(value: T): T {
  return value.sensitive ? value : { ...value, sensitive: true };
}

export function isSequence(value: Value): value is Sequence {
  return value.kind === "tuple" || value.kind === "list" || value.kind === "set";
}

export function isMapping(value: Value): value is Mapping {
  return value.kind === "object" || value.kind === "map";
}

export function isCollection(value: Value): value is Sequence | Mapping {
  return isSequence(value) || isMapping(value);
}

/** A sequence's items, or a mapping's values in no particular order. */
export function membersOf(value: Sequence | Mapping): readonly Value[] {
  return isSequence(value) ? value.items : [...value.entries.values()];
}

export function unsupported(subject: string, detail: string): Unknown {
  return unknown({ kind: "unsupported", subject, detail });
}

/** `value`, marked if any of `sources` is marked at its top level. */
export function withMarksOf<T extends Value>(value: T, ...sources: readonly Value[]): T {
  return sources.some((source) => source.sensitive) ? markSensitive(value) : value;
}

export function unmark<T extends Value>(value: T): T {
  if (!value.sensitive) return value;
  const copy = { ...value };
  delete (copy as { sensitive?: true }).sensitive;
  return copy;
}
