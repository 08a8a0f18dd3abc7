import path from "node:path";
import { scratch, type Tree, writeTree } from "../../../testdata/harness/tree.ts";
import { type Codemod, defineCodemod } from "../../codemod/codemod.ts";
import type { Fix } from "../../refactor/fix.ts";
import type { Context } from "../../refactor/report.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { analyze, type AnalyzeOptions } from "../analyze.ts";
import type { Outcome } from "../outcome.ts";

export function folderOf(tree: Tree) {
  const folder = scratch();
  writeTree(folder, tree);
  return folder;
}

/** A resource that `rename` has something to say about. */
export function old(name: string, rest = "") {
  return `resource "x" "${name}" {\n  v = "old"\n${rest && `  ${rest}\n`}}\n`;
}

/** An edit of the first place in a block that has this text. */
export function editOf(block: Declaration, from: string, text: string) {
  const start = block.range.start + block.text.indexOf(from);
  return { file: block.file, start, end: start + from.length, text };
}

/** Offers a fix for each block that holds a word. */
export function codemodOf(id: string, word: string, fixOf: (block: Declaration, context: Context) => Fix) {
  return defineCodemod({
    id,
    summary: id,
    trigger: new RegExp(word, "g"),
    run: (blocks, context) =>
      blocks
        .filter(({ text }) => text.includes(word))
        .flatMap((block) => context.attempt(() => ({ block, message: id, fix: fixOf(block, context) })) ?? []),
  });
}

export const rename = codemodOf("rename", '"old"', (block) => ({ edits: [editOf(block, '"old"', '"new"')] }));

/** Runs only the given codemods. */
export function analyzeWith(cwd: string, options: AnalyzeOptions = {}, codemods: Codemod[] = [rename]) {
  return analyze({ cwd, codemods, only: codemods.map(({ id }) => id), ...options });
}

/** An outcome in short, with relative paths. */
export function brief(cwd: string, { findings, errors, changes = [] }: Omit<Outcome, "changes"> & Partial<Outcome>) {
  const name = (file: string) => path.relative(cwd, file);
  return {
    findings: findings.map(({ file, address, reason, status }) => `${name(file)} ${address} ${reason ?? status}`),
    errors: errors.map((error) => `${name(error.path)}:${error.position?.line ?? ""} ${error.message}`),
    changes: Object.fromEntries(changes.map((change) => [name(change.path), change.after])),
  };
}

export async function fixTree(tree: Tree, codemods?: Codemod[], options?: AnalyzeOptions) {
  const cwd = folderOf(tree);
  return brief(cwd, await (await analyzeWith(cwd, options, codemods)).fixAll());
}
