import path from "node:path";
import { formatPatch, type StructuredPatchHunk } from "diff";
import type { FileChange } from "../refactor/fix.ts";
import { isVarFile } from "../terraform/repository/file-kinds.ts";
import { type LineEdit, lineEdits, linesWithEnds } from "./line-diff.ts";
import { relativePath, repositoryRoot } from "./paths.ts";

/** How many unchanged lines to show around a change. Where one might hold a secret, the fewest that git accepts. */
function contextFor(file: string, text = ""): number {
  // A var file or a Terragrunt file does not say which of its values are sensitive.
  const holdsInputs = isVarFile(file) || /\.hcl(\.json)?$/.test(file);
  return holdsInputs || /\bsensitive\s*\(|\b(sensitive|ephemeral)"?\s*[=:]\s*true/.test(text) ? 1 : 3;
}

/**
 * One patch for `git apply` in `cwd`. git counts paths from the top of the repository and silently skips those that do
 * not start with `cwd`. So a file elsewhere is named through `cwd` and `..`: git then refuses the whole patch, or with
 * `--unsafe-paths` applies all of it.
 */
export function renderPatch(changes: FileChange[], cwd: string): string {
  const root = repositoryRoot(cwd);
  const prefix = path.relative(root, cwd) === "" ? "" : `${relativePath(root, cwd)}/`;
  return changes
    .filter(({ before, after }) => before !== after)
    .map(({ path: file, before, after }) => {
      const name = prefix + relativePath(cwd, file);
      const lines = linesWithEnds(before ?? "");
      return formatPatch({
        isGit: true,
        isCreate: before === undefined,
        oldFileName: before === undefined ? "/dev/null" : `a/${name}`,
        isDelete: after === undefined,
        newFileName: after === undefined ? "/dev/null" : `b/${name}`,
        oldHeader: undefined,
        newHeader: undefined,
        hunks: hunksOf(lines, lineEdits(lines, linesWithEnds(after ?? "")), contextFor(file, before)),
      });
    })
    .join("");
}

function hunksOf(before: string[], edits: LineEdit[], context: number): StructuredPatchHunk[] {
  const hunks: StructuredPatchHunk[] = [];
  let shown = 0;
  let growth = 0;
  const show = (sign: " " | "-" | "+", lines: string[]): void => {
    const hunk = hunks.at(-1)!;
    for (const line of lines) {
      if (line.endsWith("\n")) hunk.lines.push(sign + line.slice(0, -1));
      else hunk.lines.push(sign + line, "\\ No newline at end of file");
    }
    if (sign !== "+") [hunk.oldLines, shown] = [hunk.oldLines + lines.length, shown + lines.length];
    if (sign !== "-") hunk.newLines += lines.length;
  };
  edits.forEach(({ start, removed, added }, index) => {
    if (index === 0 || start - shown > context) {
      shown = Math.max(start - context, 0);
      hunks.push({ oldStart: shown + 1, oldLines: 0, newStart: shown + growth + 1, newLines: 0, lines: [] });
    }
    show(" ", before.slice(shown, start));
    show("-", removed);
    show("+", added);
    show(" ", before.slice(shown, Math.min(shown + context, edits[index + 1]?.start ?? Infinity)));
    growth += added.length - removed.length;
  });
  return hunks;
}
