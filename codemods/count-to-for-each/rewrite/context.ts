import { memo } from "../../../src/common/memo.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { lineEnd, replace } from "../../../src/refactor/edits/block-edits.ts";
import { NewNames } from "../../../src/refactor/edits/names.ts";
import { Rewriter } from "../../../src/refactor/edits/rewriter.ts";
import type { Edit } from "../../../src/refactor/fix.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import type { KeyCode } from "./key-code.ts";

/** Whether an index written after an expression would apply to only a part of it. */
export function isOperation({ kind }: Expression): boolean {
  return ["binary", "conditional", "unary", "splat"].includes(kind);
}

/** A new top-level block after another. */
export function blockAfter({ file, outline }: Declaration, header: string, lines: readonly string[]): Edit[] {
  const offset = lineEnd(file, outline.end);
  const body = lines.map((line) => `${file.indentUnit}${line}\n`).join("");
  return [replace(file, { start: offset, end: offset }, `\n\n${header} {\n${body}}`)];
}

/** What to name a block's locals after: `private_subnet` for `aws_subnet.private`, and `subnet` for `aws_subnet.this`. */
function nounOf({ name, type = "" }: Declaration): string {
  const thing = /^(terraform_data|null_resource)$/.test(type) ? "" : type.replace(/^[^_]*_/, "");
  if (/^(this|main|default)$/.test(name)) return thing || name;
  return name.includes(thing.replace(/.*_/, "")) ? name : `${name}_${thing}`;
}

/** What all the rewrites of one run share. */
export class RewriteContext {
  readonly rewriter = new Rewriter();
  readonly names = new NewNames();
  readonly codes = new Map<Declaration, KeyCode>();
  /** Lookups that are replaced whole, so that the references in them need no rewrite of their own. */
  readonly replaced = new Set<Expression>();
  /** Sources whose list is written out more than once. */
  readonly reused = new Set<KeySource>();
  private readonly locals = new Map<string, { name: string; owner: Declaration }>();

  /** Text that can stand before `[`, or as an operand. */
  term(located: Located): string {
    const text = this.rewriter.textOf(located);
    return isOperation(located.node) ? `(${text})` : text;
  }

  /** Text that can stand alone on its line or before `?`, whatever brackets it was taken out of. */
  operand(located: Located): string {
    const text = this.rewriter.textOf(located);
    const { kind } = located.node;
    return kind === "conditional" ||
      (text.includes("\n") && kind !== "parentheses" && !["tuple", "object", "call", "for"].includes(kind))
      ? `(${text})`
      : text;
  }

  hasLocal({ module }: Declaration, value: string): boolean {
    return this.locals.has(`${module.dir}\0${value}`);
  }

  /** The address of a new local with this value. It is added, after the block, only once. */
  local(block: Declaration, suffix: string, value: string, note?: string): string {
    const { name, owner } = memo(this.locals, `${block.module.dir}\0${value}`, () => {
      const name = this.names.take(block.module, "local", `${nounOf(block)}_${suffix}`);
      const lines = [...(note ? [`# ${note}`] : []), `${name} = ${value}`];
      this.rewriter.insert(block, () => blockAfter(block, "locals", lines));
      return { name, owner: block };
    });
    this.rewriter.join(owner, block);
    return `local.${name}`;
  }
}
