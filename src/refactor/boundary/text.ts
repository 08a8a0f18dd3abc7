import type { Type } from "../../evaluate/typing.ts";
import { applyEdits, type TextEdit } from "../../hcl/edit.ts";
import { HclFile } from "../../hcl/file.ts";
import { Lexer } from "../../hcl/lexer.ts";
import { countLeading } from "../../hcl/lines.ts";
import type { Range } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { RefusalError } from "./refusal-error.ts";

/** The text of a range, with those of some sorted edits made that lie in it. An edit inside another is passed over. */
export function editedText(file: HclFile, range: Range, edits: readonly TextEdit[]): string {
  let [text, copied] = ["", range.start];
  for (let at = countLeading(edits, ({ start }) => start < range.start); at < edits.length; at += 1) {
    const edit = edits[at]!;
    if (edit.start > range.end) break;
    if (edit.start < copied || edit.end > range.end) continue;
    text += file.text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return text + file.text.slice(copied, range.end);
}

/** Blocks, indented and aligned as `terraform fmt` would have them, with "\n" for line ends. */
export function layOut(text: string): string {
  return applyEdits(new HclFile("main.tf", ""), [{ start: 0, end: 0, text: `${text}\n` }]).trimEnd();
}

/** A block whose groups of lines are set apart by blank lines. Empty groups are left out. */
export function blockText(header: string, ...groups: readonly (readonly string[])[]): string {
  const body = groups.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
  return `${header} {\n${body}\n}`;
}

/** The text of each heredoc in some code. */
export function heredocsIn(text: string): string[] {
  const found: string[] = [];
  const opened: number[] = [];
  for (const lexer = new Lexer(`${text}\n`, 0); text.includes("<<") && lexer.next() !== "end";) {
    if (lexer.kind === "open-template") opened.push(lexer.start);
    const start = lexer.kind === "close-template" ? opened.pop() : undefined;
    if (start !== undefined && text[start] === "<") found.push(text.slice(start, lexer.end));
  }
  return found;
}

/** A heredoc's line ends are part of its value, and code that moves takes the line ends of its new file. */
export function requireSameLineEnds({ address, kind, text }: Declaration, eol: string): void {
  const other = eol === "\n" ? /\r\n/ : /(?<!\r)\n/;
  if (!other.test(text) || !heredocsIn(text).some((heredoc) => other.test(heredoc))) return;
  throw new RefusalError(
    "mixed-line-ends",
    `A heredoc in ${address || kind} has other line ends than the file that it would go to, so its value would change.`,
    "Give both files the same line ends, apply that, and run tfmod again.",
  );
}

/** A type constraint as HCL. */
export function typeText(type: Type): string {
  if ("element" in type) return `${type.kind}(${typeText(type.element)})`;
  if (type.kind === "tuple") return `tuple([${type.items.map(typeText).join(", ")}])`;
  if (type.kind !== "object") return type.kind;
  return `object({ ${[...type.attributes].map(([name, one]) => `${name} = ${typeText(one)}`).join(", ")} })`;
}
