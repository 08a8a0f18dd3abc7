import { restyle } from "../../hcl/edit.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import type { HclFile } from "../../hcl/file.ts";
import { leniently } from "../../hcl/source-error.ts";
import type { Call, Conditional, Expression, For } from "../../hcl/syntax.ts";

const MAX_WIDTH = 110;

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function surround(before: string, lines: readonly string[], after = ""): string[] {
  return lines.map((line, at) => (at === 0 ? before : "") + line + (at === lines.length - 1 ? after : ""));
}

/** Breaks one line of code from the outside in, until each part fits. Every break lies inside brackets. */
class LineBreaker {
  constructor(private readonly code: string) {}

  /** `used` is the width of what stands before the node on its line, and `depth` that line's indent. */
  lines(node: Expression, depth: number, used: number, isInBrackets: boolean): string[] {
    const text = this.code.slice(node.start, node.end);
    if (depth + used + text.length <= MAX_WIDTH) return [text];
    switch (node.kind) {
      case "parentheses":
        return ["(", ...this.inside(node.inner, depth), ")"];
      case "conditional":
        return isInBrackets ? this.conditional(node, depth) : ["(", ...this.inside(node, depth), ")"];
      case "binary":
        if (!isInBrackets || !["&&", "||"].includes(node.operator)) return [text];
        return [
          ...this.lines(node.left, depth, used, true),
          ...surround(`${node.operator} `, this.lines(node.right, depth, 3, true)),
        ];
      case "for":
        return this.loop(node, depth);
      case "call":
        return this.call(node, depth, used);
      case "tuple":
        return ["[", ...node.items.flatMap((item) => this.inside(item, depth, "", ",")), "]"];
      default:
        return [text];
    }
  }

  private inside(node: Expression, depth: number, before = "", after = ""): string[] {
    return indent(surround(before, this.lines(node, depth + 2, before.length, true), after));
  }

  private conditional({ condition, whenTrue, whenFalse }: Conditional, depth: number): string[] {
    return [
      ...this.lines(condition, depth, 0, true),
      ...surround("? ", this.lines(whenTrue, depth, 2, false)),
      ...surround(": ", this.lines(whenFalse, depth, 2, false)),
    ];
  }

  private loop({ keyName, valueName, collection, key, value, grouped, condition }: For, depth: number): string[] {
    const keyLines = key ? surround("", this.lines(key, depth + 2, " => ".length, false), " => ") : [""];
    return [
      key ? "{" : "[",
      ...this.inside(collection, depth, `for ${keyName ? `${keyName}, ` : ""}${valueName} in `, " :"),
      ...indent(keyLines.slice(0, -1)),
      ...this.inside(value, depth, keyLines.at(-1), grouped ? "..." : ""),
      ...(condition ? this.inside(condition, depth, "if ") : []),
      key ? "}" : "]",
    ];
  }

  private call({ name, args, expand }: Call, depth: number, used: number): string[] {
    const [only] = args;
    if (only && args.length === 1 && !expand && ["for", "tuple", "call"].includes(only.kind))
      return surround(`${name}(`, this.lines(only, depth, used + name.length + 2, true), ")");
    const after = (at: number): string => (at < args.length - 1 ? "," : expand ? "..." : "");
    return [`${name}(`, ...args.flatMap((argument, at) => this.inside(argument, depth, "", after(at))), ")"];
  }
}

/**
 * The value of the argument `name`, on several lines if one would be too long. `lineIndent` is the argument's indent.
 * Code that has line breaks or comments of its own keeps its layout.
 */
export function wrapValue(file: HclFile, lineIndent: string, name: string, code: string): string {
  const used = `${name} = `.length;
  if (lineIndent.length + used + code.length <= MAX_WIDTH || /\n|\/\*/.test(code)) return code;
  const node = leniently(() => parseExpression(code, file.path));
  const lines = node ? new LineBreaker(code).lines(node, lineIndent.length, used, false) : [code];
  return lines.map((line) => restyle(line, file)).join(`\n${lineIndent}`);
}

/** `name = value`, as an argument of a top-level block. */
export function argumentText(file: HclFile, name: string, code: string): string {
  return `${name} = ${wrapValue(file, file.indentUnit, name, code)}`;
}
