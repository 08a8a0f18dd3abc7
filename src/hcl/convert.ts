import { Fault, rejectDuplicates, unexpected } from "./fault.ts";
import { numberLiteral, unquote } from "./literals.ts";
import type { ParseNode } from "./parser.ts";
import type { Attribute, BinaryOperator, Block, Expression, For, ObjectExpression, Range } from "./syntax.ts";
import { type TemplateForm, TemplateText } from "./template-text.ts";
import { type Token, tokenAt } from "./tokens.ts";

const STEPS = new Set(["get_attr", "new_index", "legacy_index", "[*]", ".*"]);

/** Turns tree-sitter's tree into the typed tree, and repairs it where the grammar differs from HCL. */
export class Converter {
  constructor(
    private readonly text: string,
    private readonly tokens: Token[],
  ) {}

  block({ children, start, end }: ParseNode): Block {
    const brace = children.findIndex(({ type }) => type === "block_start");
    const [type, ...labels] = children
      .slice(0, brace)
      .map((word) => (word.type === "identifier" ? this.name(word) : unquote(this.text, word)));
    const block: Block = { type: type!, labels, start, end, open: children[brace]!.start, attributes: [], blocks: [] };
    for (const item of children.slice(brace + 1)) {
      if (item.type === "block") block.blocks.push(this.block(item));
      else block.attributes.push(this.attribute(item));
    }
    rejectDuplicates(block.attributes);
    return block;
  }

  attribute({ children: [name, node], start }: ParseNode): Attribute {
    const value = this.expression(node!);
    return { name: this.name(name!), value, start, end: value.end };
  }

  expression({ children }: ParseNode): Expression {
    return this.term(children);
  }

  /** The grammar gives an operand and its steps as siblings: `(`, `a`, `)`, `.b`, `[0]`. */
  private term(nodes: ParseNode[]): Expression {
    if (nodes[0]!.type !== "(") return this.applySteps(this.operand(nodes[0]!), nodes.slice(1).reverse());
    const inner = this.expression(nodes[1]!);
    const operand: Expression = { kind: "parentheses", inner, start: nodes[0]!.start, end: nodes[2]!.end };
    return this.applySteps(operand, nodes.slice(3).reverse());
  }

  private operand(node: ParseNode): Expression {
    const { type, children, start, end } = node;
    switch (type) {
      case "identifier":
        return { kind: "variable", name: this.name(node), start, end };
      case "numeric_lit":
        return numberLiteral(this.text, node);
      case "bool_lit":
      case "null_lit":
        return { kind: "literal", value: type === "null_lit" ? null : this.text[start] === "t", start, end };
      case "string_lit":
      case "quoted_template":
        return this.template(node, this.text[start] === '"' ? "quoted" : "heredoc");
      case "tuple":
        return { kind: "tuple", items: children.map((item) => this.expression(item)), start, end };
      case "object":
        return { kind: "object", entries: this.entries(children), start, end };
      case "function_call":
        return this.call(node);
      case "unary_operation": {
        const operand = this.term(children.slice(1));
        return { kind: "unary", operator: children[0]!.type as "!" | "-", operand, start, end: operand.end };
      }
      case "binary_operation":
        return this.binary(node);
      case "conditional":
        return this.conditional(node);
      default:
        return this.forExpression(node);
    }
  }

  /** `[*]` takes every later step into itself; `.*` takes only the dotted steps. `steps` has the next step last. */
  private applySteps(operand: Expression, steps: ParseNode[], onlyDotted = false): Expression {
    let source = operand;
    while (steps.length > 0 && (!onlyDotted || this.text[steps.at(-1)!.start] === ".")) {
      const step = steps.pop()!;
      const { start } = source;
      if (step.type === "get_attr") {
        source = { kind: "attribute", source, name: this.name(step.children[0]!), start, end: step.end };
      } else if (step.type === "new_index" || step.type === "legacy_index") {
        source = { kind: "index", source, key: this.indexKey(step), start, end: step.end };
      } else {
        // The token also covers the spaces of `[ * ]`.
        const star = tokenAt(this.tokens, step.start);
        if (onlyDotted) throw unexpected(this.text, { kind: "*", start: star.end - 1 });
        const item: Expression = { kind: "splat-item", start: star.start, end: star.end };
        const each = this.applySteps(item, steps, step.type === ".*");
        source = { kind: "splat", source, each, start, end: each.end };
      }
    }
    return source;
  }

  /** The digits of `a.0` have no node. */
  private indexKey(step: ParseNode): Expression {
    if (step.type === "new_index") return this.expression(step.children[0]!);
    const key = numberLiteral(this.text, tokenAt(this.tokens, step.end - 1));
    if (!this.slice(key).includes(".")) return key;
    throw new Fault(key.start, "dotted indexes cannot be chained; write them in brackets");
  }

  private binary({ children, start }: ParseNode): Expression {
    let operator = children[0]!.type === "(" ? 3 : 1;
    while (STEPS.has(children[operator]!.type)) operator++;
    const left = this.term(children.slice(0, operator));
    const right = this.term(children.slice(operator + 1));
    return { kind: "binary", operator: children[operator]!.type as BinaryOperator, left, right, start, end: right.end };
  }

  /** The grammar reads `a ? b : c ? d : e` as `(a ? b : c) ? d : e`; HCL nests to the right. */
  private conditional({ children }: ParseNode, whenFalse = this.expression(children[2]!)): Expression {
    const outer = children[0]!.children.find(({ type }) => type === "conditional");
    const condition = this.expression(outer ? outer.children[2]! : children[0]!);
    const whenTrue = this.expression(children[1]!);
    const range = { start: condition.start, end: whenFalse.end };
    const conditional: Expression = { kind: "conditional", condition, whenTrue, whenFalse, ...range };
    return outer ? this.conditional(outer, conditional) : conditional;
  }

  private call({ children, start, end }: ParseNode): Expression {
    // Spaces and comments may stand around the `::` of `provider::aws::arn_parse`.
    const name = this.slice(children[0]!).replace(/\s|\/\*[^]*?\*\/|(?:#|\/\/).*/g, "");
    const args = children.filter(({ type }) => type === "expression").map((node) => this.expression(node));
    return { kind: "call", name, args, expand: children.some(({ type }) => type === "ellipsis"), start, end };
  }

  /** `nodes` are keys and values in turn. */
  private entries(nodes: ParseNode[]): ObjectExpression["entries"] {
    const entries: ObjectExpression["entries"] = [];
    for (let index = 0; index < nodes.length; index += 2) {
      const [key, value] = [this.objectKey(nodes[index]!), this.expression(nodes[index + 1]!)];
      // The grammar accepts `{ a = 1 (b) = 2 }`.
      const next = tokenAt(this.tokens, value.end);
      if (next.kind !== "," && next.kind !== "entry-end" && next.kind !== "}") throw unexpected(this.text, next);
      entries.push({ key, value });
    }
    return entries;
  }

  /** A bare word as a key is a string, even `null`. */
  private objectKey(node: ParseNode): Expression {
    const isWord = node.children.length === 1 && /^(identifier|bool_lit|null_lit)$/.test(node.children[0]!.type);
    return isWord
      ? { kind: "literal", value: this.name(node), start: node.start, end: node.end }
      : this.expression(node);
  }

  private forExpression({ children, start, end }: ParseNode): For {
    const header = this.forHeader(children[0]!);
    const results = children.filter(({ type }) => type === "expression").map((node) => this.expression(node));
    const grouped = children.some(({ type }) => type === "ellipsis");
    const result: For = { kind: "for", ...header, value: results.pop()!, grouped, start, end };
    if (results[0]) result.key = results[0];
    if (children.at(-1)!.type === "for_cond") result.condition = this.condition(children.at(-1)!);
    return result;
  }

  /** `for key, value in collection`, in an expression or a directive. */
  private forHeader({ children }: ParseNode): Pick<For, "keyName" | "valueName" | "collection"> {
    this.checkKeyword(children[0]!);
    this.checkKeyword(children.at(-2)!);
    const [first, second] = children.slice(1, -2).map((node) => this.name(node));
    const collection = this.expression(children.at(-1)!);
    return second ? { keyName: first!, valueName: second, collection } : { valueName: first!, collection };
  }

  /** `if condition`, in an expression or a directive. */
  private condition({ children: [keyword, condition] }: ParseNode): Expression {
    this.checkKeyword(keyword!);
    return this.expression(condition!);
  }

  /** The grammar reads `%{ ifa }` as `%{ if a }`. */
  private checkKeyword({ start, end }: ParseNode): void {
    const word = tokenAt(this.tokens, start);
    if (word.end !== end) throw unexpected(this.text, word);
  }

  template({ children, start, end }: ParseNode, form: TemplateForm): Expression {
    if (form === "quoted" && children.length === 0) {
      return { kind: "literal", value: unquote(this.text, { start, end }), start, end };
    }
    const text = new TemplateText(this.text, { start, end }, form);
    const parts = this.templateParts(children, text.content, text);
    text.finish();
    if (children.length === 0) return { ...(parts[0] ?? { kind: "literal", value: "" }), start, end };
    const passthrough = parts.length === 1 && children[0]!.type === "template_interpolation";
    return { kind: "template", parts, passthrough, start, end };
  }

  /** The sequences in `range`, and the source's text around them. */
  private templateParts(sequences: ParseNode[], range: Range, text: TemplateText): Expression[] {
    const parts: Expression[] = [];
    let { start } = range;
    for (const sequence of sequences) {
      parts.push(...text.literalAt(start, sequence.start), this.templateSequence(sequence, text));
      start = sequence.end;
    }
    return parts.concat(text.literalAt(start, range.end));
  }

  private templateSequence({ type, children, start, end }: ParseNode, text: TemplateText): Expression {
    const [first] = children;
    // The grammar accepts `"${}"`.
    if (!first) throw unexpected(this.text, tokenAt(this.tokens, end - 1), "expected an expression");
    if (type === "template_interpolation") return this.expression(first);
    const last = children.length - 1;
    const between = (from: number, to: number): Expression[] =>
      this.templateParts(children.slice(from + 1, to), { start: children[from]!.end, end: children[to]!.start }, text);
    if (type === "template_for") {
      return { kind: "template-for", ...this.forHeader(first), parts: between(0, last), start, end };
    }
    const condition = this.condition(first);
    const elseIndex = children.findIndex((child) => child.type === "template_else_intro");
    const whenTrue = between(0, elseIndex < 0 ? last : elseIndex);
    const whenFalse = elseIndex < 0 ? [] : between(elseIndex, last);
    return { kind: "template-if", condition, whenTrue, whenFalse, start, end };
  }

  /** The grammar allows `a::b` as any name; HCL allows it only for a function. */
  private name(node: Range): string {
    const name = this.slice(node);
    if (name.includes("::")) throw unexpected(this.text, { kind: "::", start: node.start + name.indexOf("::") });
    return name;
  }

  private slice({ start, end }: Range): string {
    return this.text.slice(start, end);
  }
}
