import { attributeOf } from "../../hcl/access.ts";
import { restyle } from "../../hcl/edit.ts";
import type { HclFile } from "../../hcl/file.ts";
import { lineStart } from "../../hcl/lines.ts";
import type { Attribute, Block, Expression, Range, Tuple } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Edit } from "../fix.ts";
import type { Refusal } from "../refusal.ts";
import { removals } from "./removals.ts";

/** A list that is longer than this gets a line for each item. */
const MAX_LIST_WIDTH = 100;

export function replace(file: HclFile, { start, end }: Range, text: string): Edit {
  return { file, start, end, text };
}

function insert(file: HclFile, offset: number, text: string): Edit {
  return { file, start: offset, end: offset, text };
}

function indented(file: HclFile, indent: string, text: string): string {
  return restyle(text, file).replace(/^(?=.)/gm, indent);
}

function startsLine(file: HclFile, offset: number): boolean {
  return file.text.slice(lineStart(file.text, offset), offset).trim() === "";
}

/** The end of the line that holds `offset`, past any comment that starts on it. */
export function lineEnd(file: HclFile, offset: number): number {
  const rest = /(?:\/\*[^]*?\*\/|(?:#|\/\/)[^\r\n]*|[^\r\n])*/y;
  rest.lastIndex = offset;
  return offset + (rest.exec(file.text)?.[0].length ?? 0);
}

/** Why a block cannot be edited, if it cannot. `byHand` is the change, as an instruction. */
export function whyUneditable(block: Declaration, file: HclFile, byHand: string): Refusal | undefined {
  const readOnly = block.module.project.whyReadOnly(file.path);
  if (readOnly) return { reason: "unrewritable-file", nextStep: `tfmod does not edit ${readOnly}. ${byHand}` };
  if (!block.twin) return undefined;
  return { reason: "overridden-block", nextStep: `A .tf and a .tofu file both define ${block.address}. ${byHand}` };
}

/** Adds lines, written with two-space indents, at the end of a block. `gap` sets them apart from what is there. */
function append(file: HclFile, block: Block, text: string, gap: boolean): Edit[] {
  const outer = file.indentAt(block.start);
  const lines = `${indented(file, outer + file.indentUnit, text)}\n`;
  const close = block.end - 1;
  const inside = file.text.slice(block.open + 1, close);
  const blank = gap && inside.trim() !== "" && !/\n\s*\n[ \t]*$/.test(inside) ? "\n" : "";
  if (startsLine(file, close)) return [insert(file, lineStart(file.text, close), blank + lines)];
  const kept = inside.trim() && `${outer}${file.indentUnit}${inside.trim()}\n`;
  return [replace(file, { start: block.open + 1, end: close }, `\n${kept}${blank}${lines}${outer}`)];
}

/** Adds an argument on the line after another, or else at the end. */
export function addArgumentAfter(file: HclFile, block: Block, previous: Attribute | undefined, text: string): Edit[] {
  if (!previous || !startsLine(file, previous.start)) return append(file, block, text, false);
  return [insert(file, lineEnd(file, previous.end), `\n${file.indentAt(previous.start)}${text}`)];
}

export function commentAbove(file: HclFile, offset: number, comment: string): Edit {
  return insert(file, lineStart(file.text, offset), `${file.indentAt(offset)}# ${comment}\n`);
}

/** Adds items to a list, in the list's own layout. */
export function addToList(file: HclFile, list: Tuple, items: readonly string[]): Edit[] {
  if (items.length === 0) return [];
  const last = list.items.at(-1);
  const close = list.end - 1;
  if (!startsLine(file, close)) return [insert(file, last?.end ?? close, (last ? ", " : "") + items.join(", "))];
  const indent =
    last && startsLine(file, last.start) ? file.indentAt(last.start) : file.indentAt(close) + file.indentUnit;
  const tail = last ? file.text.slice(last.end, close).replace(/\/\*[^]*?\*\/|(#|\/\/).*/g, "") : ",";
  const hasComma = tail.includes(",");
  const lines = items.map((item) => indent + item).join(",\n") + (hasComma ? ",\n" : "\n");
  return [
    ...(last && !hasComma ? [insert(file, last.end, ",")] : []),
    insert(file, lineStart(file.text, close), lines),
  ];
}

/** Adds addresses to a block's `depends_on`. An entry for a part of one, such as `a[0]`, is widened to the whole. */
export function addDependencies({ file, block }: Declaration, addresses: readonly string[]): Edit[] {
  const list = attributeOf(block, "depends_on")?.value;
  if (list?.kind !== "tuple") {
    const short = `depends_on = [${addresses.join(", ")}]`;
    const long = `depends_on = [\n${addresses.map((address) => `  ${address},\n`).join("")}]`;
    return append(file, block, short.length > MAX_LIST_WIDTH ? long : short, true);
  }
  const partOf = (address: string): Expression | undefined =>
    list.items.find((item) => [".", "["].some((next) => file.slice(item).startsWith(address + next)));
  const widened = addresses.flatMap((address) =>
    [partOf(address) ?? []].flat().map((part) => replace(file, part, address)),
  );
  const added = addresses.filter((address) => !partOf(address));
  return [...widened, ...addToList(file, list, added)];
}

/** Adds an argument to a resource's `lifecycle`, which is created if need be. */
export function addToLifecycle({ file, block }: Declaration, text: string): Edit[] {
  const lifecycle = block.blocks.find(({ type }) => type === "lifecycle");
  if (!lifecycle) return append(file, block, `lifecycle {\n  ${text}\n}`, true);
  return addArgumentAfter(file, lifecycle, lifecycle.attributes.at(-1), text);
}

/** A new top-level block after another. */
export function addBlockAfter({ file, outline }: Declaration, header: string, lines: readonly string[]): Edit[] {
  const offset = lineEnd(file, outline.end);
  const body = lines.map((line) => `${line && file.indentUnit}${line}\n`).join("");
  return [replace(file, { start: offset, end: offset }, `\n\n${header} {\n${body}}`)];
}

/** Deletes top-level blocks of native files, each with the blank lines after it or, at the end of a file, before it. */
export function removeBlocks(blocks: readonly Declaration[]): Edit[] {
  return [...Map.groupBy(blocks, ({ file }) => file)].flatMap(([file, own]) =>
    removals(
      file,
      own.map(({ outline }) => outline),
    ),
  );
}

/** Whether a block is defined once, in a file that a codemod may edit. */
export function isEditable(block: Declaration): boolean {
  const { module, file } = block;
  return !module.project.whyReadOnly(file.path) && !module.isHidden(file) && !block.twin && !block.overrides.length;
}
