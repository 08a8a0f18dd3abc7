import type { HclFile } from "../../../src/hcl/file.ts";
import { lineStart } from "../../../src/hcl/lines.ts";
import type { Range } from "../../../src/hcl/syntax.ts";
import type { NamedItems } from "../../../src/refactor/count/named-items.ts";
import { keyText } from "../../../src/refactor/edits/literals.ts";
import type { Edit } from "../../../src/refactor/fix.ts";

/** The text of a range with its comments blanked. A line break inside a block comment ends no entry of a map. */
function codeIn(file: HclFile, range: Range): string {
  return file
    .comments(range)
    .reduce(
      (text, { start, end }) =>
        text.slice(0, start - range.start) + " ".repeat(end - start) + text.slice(end - range.start),
      file.slice(range),
    );
}

/** In a map the line break already ends an entry, and a comma after it is an error. */
function withoutLeadingComma(file: HclFile, gap: Range): Edit[] {
  const before = /^[^,]*\n[^,]*(?=,)/.exec(codeIn(file, gap))?.[0];
  if (before === undefined) return [];
  const comma = gap.start + before.length;
  const [after = "", lineBreak] = /^,[ \t]*(\r?\n)?/.exec(file.slice({ start: comma, end: gap.end })) ?? [];
  const line = { start: lineStart(file.text, comma), end: comma };
  const isAlone = lineBreak !== undefined && file.slice(line).trim() === "";
  const end = comma + after.length - (isAlone ? 0 : (lineBreak?.length ?? 0));
  return [{ file, start: isAlone ? line.start : comma, end, text: "" }];
}

/** Turns `[aws_iam_policy.read.arn]` into `{ read = aws_iam_policy.read.arn }`, in the list's own layout. */
export function editsToMap({ list: { file, node }, names }: NamedItems): Edit[] {
  const { start, end, items } = node;
  const isTight = (offset: number): boolean => items.length > 0 && /\S/.test(file.text.charAt(offset));
  const insert = (offset: number, text: string): Edit => ({ file, start: offset, end: offset, text });
  const entries = items.flatMap((item, at) => {
    const key = `${keyText(names[at] ?? "")} = `;
    // A list lets `.arn` stand on the next line, and a map does so only in parentheses.
    const isBroken = item.kind !== "literal" && codeIn(file, item).includes("\n");
    return [
      ...(isBroken ? [insert(item.start, `${key}(`), insert(item.end, ")")] : [insert(item.start, key)]),
      ...withoutLeadingComma(file, { start: item.end, end: items[at + 1]?.start ?? end - 1 }),
    ];
  });
  return [
    { file, start, end: start + 1, text: isTight(start + 1) ? "{ " : "{" },
    ...entries,
    { file, start: end - 1, end, text: isTight(end - 2) ? " }" : "}" },
  ];
}
