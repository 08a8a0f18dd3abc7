/** UTF-16 offsets into a file's text, BOM included. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export interface Body {
  attributes: Attribute[];
  blocks: Block[];
}

/** `name = value`. The range runs from the name to the end of the value. */
export interface Attribute extends Range {
  name: string;
  value: Expression;
}

/** What is known of a top-level block before it is parsed. The range runs from its type to its closing brace. */
export interface BlockOutline extends Range {
  type: string;
  labels: string[];
}

export interface Block extends BlockOutline, Body {
  /** Offset of the opening brace. */
  open: number;
}

export type Expression =
  | Literal
  | Template
  | Tuple
  | ObjectExpression
  | Variable
  | GetAttribute
  | Index
  | Splat
  | SplatItem
  | Call
  | Unary
  | Binary
  | Conditional
  | For
  | Parentheses
  | TemplateIf
  | TemplateFor;

/** Also the text between interpolations, and a bare object key. Strings are unescaped, trimmed and dedented. */
export interface Literal extends Range {
  kind: "literal";
  value: string | number | boolean | null;
  /** Set on a number whose digits a double cannot hold. */
  inexact?: true;
}

/** A quoted string or heredoc with an interpolation or a directive. One with neither is a literal. */
export interface Template extends Range {
  kind: "template";
  parts: Expression[];
  /** `"${x}"` and nothing else, which yields `x` itself and not a string. */
  passthrough: boolean;
}

export interface TemplateIf extends Range {
  kind: "template-if";
  condition: Expression;
  whenTrue: Expression[];
  whenFalse: Expression[];
}

export interface TemplateFor extends Range {
  kind: "template-for";
  keyName?: string;
  valueName: string;
  collection: Expression;
  parts: Expression[];
}

export interface Tuple extends Range {
  kind: "tuple";
  items: Expression[];
}

export interface ObjectExpression extends Range {
  kind: "object";
  entries: { key: Expression; value: Expression }[];
}

export interface Variable extends Range {
  kind: "variable";
  name: string;
}

export interface GetAttribute extends Range {
  kind: "attribute";
  source: Expression;
  name: string;
}

/** `source[key]`, or the legacy `source.0`. */
export interface Index extends Range {
  kind: "index";
  source: Expression;
  key: Expression;
}

/** `source[*].a.b` or `source.*.a.b`. `each` is the steps after the star, built on a `SplatItem`. */
export interface Splat extends Range {
  kind: "splat";
  source: Expression;
  each: Expression;
}

/** Its range is the `[*]` or `.*`, so the steps' text runs from its end to the end of the splat. */
export interface SplatItem extends Range {
  kind: "splat-item";
}

export interface Call extends Range {
  kind: "call";
  /** With its namespace, as in `provider::aws::arn_parse`. */
  name: string;
  args: Expression[];
  /** The last argument is followed by `...`. */
  expand: boolean;
}

export interface Unary extends Range {
  kind: "unary";
  operator: "!" | "-";
  operand: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Range {
  kind: "binary";
  operator: BinaryOperator;
  left: Expression;
  right: Expression;
}

export interface Conditional extends Range {
  kind: "conditional";
  condition: Expression;
  whenTrue: Expression;
  whenFalse: Expression;
}

/** Builds an object when it has a `key`, and a tuple otherwise. */
export interface For extends Range {
  kind: "for";
  keyName?: string;
  valueName: string;
  collection: Expression;
  key?: Expression;
  value: Expression;
  grouped: boolean;
  condition?: Expression;
}

export interface Parentheses extends Range {
  kind: "parentheses";
  inner: Expression;
}
