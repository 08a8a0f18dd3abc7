import { Fault } from "./fault.ts";
import type { HclFile } from "./file.ts";
import { type EditedRange, keepLayout } from "./layout.ts";
import { countLeading, textStart } from "./lines.ts";
import type { Range } from "./syntax.ts";
import { WORD } from "./tokens.ts";

export interface TextEdit extends Range {
  text: string;
}

/**
 * The file's text after the edits, with its line ends, indentation and alignment kept up. Edits must not overlap.
 * Insertions at one offset keep their order, and come before a replacement that starts there.
 */
export function applyEdits(file: HclFile, edits: TextEdit[]): string {
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  const overlap = sorted.find(({ start }, index) => start < (sorted[index - 1]?.end ?? 0));
  if (overlap) throw new Error(`Edits overlap at ${file.path}:${file.position(overlap.start).line}`);
  let text = "";
  let copied = 0;
  for (const passage of editedPassages(file, sorted)) {
    text += file.text.slice(copied, passage.start) + rewritePassage(file, passage);
    copied = passage.end;
  }
  return text + file.text.slice(copied);
}

/** Some top-level items with their edits. */
interface Passage extends Range {
  edits: TextEdit[];
}

/** Layout does not reach across a blank line between two blocks, so the rest of a file need not be looked at. */
function editedPassages(file: HclFile, sorted: TextEdit[]): Passage[] {
  const gaps = file.outline.flatMap(({ end }) => {
    const gap = /^\r?\n\r?\n/.exec(file.text.slice(end, end + 4));
    return gap ? [{ start: end, end: end + gap[0].length }] : [];
  });
  const passages: Passage[] = [];
  for (const edit of sorted) {
    // An edit in or beside a gap can join what it parts.
    const start = gaps[countLeading(gaps, (gap) => gap.end < edit.start) - 1]?.end ?? 0;
    const end = gaps[countLeading(gaps, (gap) => gap.start <= edit.end)]?.end ?? file.text.length;
    const last = passages.at(-1);
    if (last && start < last.end) {
      last.edits.push(edit);
      last.end = end;
    } else passages.push({ start, end, edits: [edit] });
  }
  return passages;
}

function rewritePassage(file: HclFile, passage: Passage): string {
  const changes: EditedRange[] = [];
  let text = "";
  let copied = passage.start;
  for (const edit of passage.edits) {
    text += file.text.slice(copied, edit.start);
    const start = text.length;
    text += withLineEnds(edit.text, file);
    const before = { start: edit.start - passage.start, end: edit.end - passage.start };
    changes.push({ before, after: { start, end: text.length } });
    copied = edit.end;
  }
  text += file.text.slice(copied, passage.end);
  try {
    return file.isJson ? text : keepLayout(file.slice(passage), text, changes, file.indentUnit);
  } catch (error) {
    // Broken text has no layout. The syntax check before a write is what reports it.
    if (error instanceof Fault) return text;
    throw error;
  }
}

/**
 * The text of `existing` with `blocks` added, which are written with "\n" and two-space indents. A file that is new or
 * empty takes its line ends from `like`, and keeps the indents, so that it passes `terraform fmt -check`.
 */
export function appendBlocks(existing: HclFile | undefined, blocks: string[], like: HclFile): string {
  const old = existing?.text ?? "";
  if (blocks.length === 0) return old;
  const isEmpty = !existing || old.trim() === "";
  const style = isEmpty ? like : existing;
  const separator = isEmpty || /\n[ \t]*\r?\n$/.test(old) ? "" : old.endsWith("\n") ? "\n" : "\n\n";
  const added = blocks.map((block) => `${isEmpty ? block.trimEnd() : restyle(block.trimEnd(), style)}\n`).join("\n");
  return (isEmpty ? old.slice(0, textStart(old)) : old) + withLineEnds(separator + added, style);
}

const HEREDOC_OR_INDENT = new RegExp(`<<-?(${WORD})\\r?\\n[^]*?^[ \\t]*\\1[ \\t]*$|^(?:  )+`, "gm");

/** Turns two-space indents into the file's, except in heredocs, where they are part of the value. */
export function restyle(text: string, file: HclFile): string {
  return text.replace(HEREDOC_OR_INDENT, (found, delimiter) =>
    delimiter ? found : file.indentUnit.repeat(found.length / 2),
  );
}

function withLineEnds(text: string, file: HclFile): string {
  return text.replace(/\r?\n/g, file.eol);
}
