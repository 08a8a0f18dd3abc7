import fs from "node:fs";
import path from "node:path";
import type { Codemod } from "../../codemod/codemod.ts";
import { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { BlockOutline } from "../../hcl/syntax.ts";
import { isConfigFile, isOverrideFile } from "../../terraform/repository/file-kinds.ts";
import { type Files, realPath } from "../../terraform/repository/files.ts";
import { isTriggered } from "../options/registry.ts";
import { journalOf, type Target } from "../options/targets.ts";
import { possibleReaders } from "./readers.ts";

const GIVES_VALUES = new Set(["locals", "variable", "output", "module"]);

/**
 * Whether the text alone shows that some named files lead to no finding and no error. It reads only their modules and
 * those that they call: no parser and no walk of the repository. In any doubt, the answer is no.
 */
export function hasNothingToFind(
  { repository, folders, files: named }: Target,
  codemods: readonly Pick<Codemod, "trigger">[],
  files: Files,
): boolean {
  if (folders.length > 0 || fs.existsSync(journalOf(repository))) return false;
  const visited = new Set<string>();
  const triggers = (text: string): boolean => codemods.some((codemod) => isTriggered(codemod, text));

  const filesOf = (folder: string): HclFile[] =>
    files
      .list(folder)
      .files.filter(isConfigFile)
      .map((name) => path.join(folder, name))
      .map((file) => new HclFile(file, files.readCode(file) ?? ""));

  const isPlain = (file: HclFile): boolean =>
    !file.isJson && !isOverrideFile(file.path) && !file.text.includes("tfmod-");

  const isQuietBlock = (file: HclFile, block: BlockOutline): boolean => {
    const text = file.slice(block);
    if (!isPlain(file) || triggers(text)) return false;
    if (block.type !== "module") return true;
    const sources = Array.from(text.matchAll(/\bsource\s*(?:=\s*"([^"\\$%\n]*)"\s*[\n#/}]|[=/])/g), ([, to]) => to);
    const hasDownloads = (): boolean => fs.existsSync(path.join(path.dirname(file.path), ".terraform", "modules"));
    return sources.every((to) => to !== undefined && (to.startsWith(".") ? isQuietModule(file, to) : !hasDownloads()));
  };

  const isQuietModule = (caller: HclFile, source: string): boolean => {
    const folder = realPath(path.resolve(path.dirname(caller.path), source));
    if (folder === undefined) return false;
    if (visited.has(folder)) return true;
    visited.add(folder);
    return filesOf(folder).every((file) => isPlain(file) && file.outline.every((block) => isQuietBlock(file, block)));
  };

  // Environments often share their values through a symbolic link, which only git can find without a walk.
  const mayBeShared: string[] = [];
  const areQuietFiles = (folder: string, paths: string[]): boolean => {
    const all = filesOf(folder);
    const own = all.filter((file) => paths.includes(file.path));
    if (own.length < paths.length || own.some(({ text }) => triggers(text))) return false;
    if (!own.every((file) => isPlain(file) && file.outline.every((block) => isQuietBlock(file, block)))) return false;
    for (const file of own) if (file.outline.some(({ type }) => GIVES_VALUES.has(type))) mayBeShared.push(file.path);
    return [...possibleReaders(own, all)].every(([block, file]) => own.includes(file) || isQuietBlock(file, block));
  };

  const byFolder = Map.groupBy(named, (file) => path.dirname(file));
  try {
    return (
      [...byFolder].every(([folder, paths]) => areQuietFiles(folder, paths)) &&
      repository.linksTo(mayBeShared).length === 0
    );
  } catch (error) {
    if (error instanceof SourceError) return false;
    throw error;
  }
}
