import path from "node:path";
import { type CodeAction, CodeActionKind, type CodeActionParams } from "vscode-languageserver";
import type { Range } from "../hcl/syntax.ts";
import { extract } from "../refactor/extract/extract.ts";
import { movesAbout } from "../refactor/moves/existing-moves.ts";
import { listed } from "../refactor/wording.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { Module } from "../terraform/config/module.ts";
import { isConfigFile } from "../terraform/repository/file-kinds.ts";
import { type RefactoringEdit, refactoringEdit } from "./refactoring.ts";
import { pathOf, type Workspace } from "./workspace.ts";

/** The data of an extract action: the command line that it stands for. */
export interface ExtractRequest {
  dir: string;
  addresses: string[];
  module: string;
}

/** Names that say nothing of what a block is for. */
const STOCK_NAME = /^(this|main|default|example)$/;

/** The resources, data sources and calls whose headers are selected, at least in part. */
function selectedBlocks(blocks: readonly Declaration[], { start, end }: Range): Declaration[] {
  return blocks.filter(
    (block) =>
      ["resource", "data", "module"].includes(block.kind) &&
      block.range.start < end &&
      block.range.end > start &&
      block.block.open > start,
  );
}

/** The protocol cannot ask for a name, so the module is named for its first resource. */
function freeName(module: Module, blocks: readonly Declaration[]): string {
  const { name, type } = blocks.find(({ kind }) => kind === "resource") ?? blocks[0]!;
  const wanted = type && STOCK_NAME.test(name) ? type.slice(type.indexOf("_") + 1) : name;
  const { folders } = module.project.files.list(path.join(module.dir, "modules"));
  const isTaken = (one: string): boolean =>
    folders.includes(one) || !!module.declaration(`module.${one}`) || movesAbout(module, `module.${one}`).length > 0;
  let candidate = wanted;
  for (let suffix = 2; isTaken(candidate); suffix += 1) candidate = `${wanted}_${suffix}`;
  return candidate;
}

/** The action that extracts the selected blocks, without its edit. */
export async function extractActionsAt(
  workspace: Workspace,
  { textDocument, range }: CodeActionParams,
): Promise<CodeAction[]> {
  const name = pathOf(textDocument.uri);
  const isEmpty = range.start.line === range.end.line && range.start.character === range.end.character;
  if (name === undefined || isEmpty || !isConfigFile(path.basename(name))) return [];
  const data = await workspace.inspect(name, (module): ExtractRequest | undefined => {
    const file = module.project.file(name);
    if (!file) return undefined;
    const selection = { start: workspace.offsetAt(file, range.start), end: workspace.offsetAt(file, range.end) };
    const blocks = selectedBlocks(module.blocksIn(file), selection);
    const addresses = blocks.map(({ address }) => address);
    return blocks.length > 0 ? { dir: module.dir, addresses, module: freeName(module, blocks) } : undefined;
  });
  if (!data) return [];
  return [
    {
      title: `Extract ${listed(data.addresses)} into module.${data.module}`,
      kind: CodeActionKind.RefactorExtract,
      data,
    },
  ];
}

export function extractEdit(
  workspace: Workspace,
  { dir, addresses, module }: ExtractRequest,
): Promise<RefactoringEdit> {
  return refactoringEdit(workspace, dir, extract({ addresses, module }));
}
