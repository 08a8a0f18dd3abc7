import path from "node:path";
import { memo } from "../../common/memo.ts";
import { formatAddress } from "../../terraform/address/address.ts";
import { Module } from "../../terraform/config/module.ts";
import { tofuTwin } from "../../terraform/repository/file-kinds.ts";
import { movesIn, type StateChange } from "../fix.ts";

/** The files that take a module's moves. A `.tofu` file hides its `.tf` twin from OpenTofu, so it needs them too. */
export function movesFiles(home: Module): string[] {
  const name = home.project.options.movesFile?.(home.dir) ?? "moved.tf";
  const { files } = home.project.files.list(home.dir);
  const twin = tofuTwin(name);
  const isOpenTofuOnly = home.files.every((file) => /\.tofu(\.json)?$/.test(file.path));
  const names = twin === undefined ? [name] : isOpenTofuOnly ? [twin] : files.includes(twin) ? [name, twin] : [name];
  return names.map((one) => path.join(home.dir, one));
}

/** A move as it is written in one file. */
export interface MovedBlock {
  path: string;
  from: string;
  to: string;
}

/** The `moved` blocks that make some state changes. */
export function movedBlocksFor(changes: readonly StateChange[] = []): MovedBlock[] {
  const files = new Map<Module, string[]>();
  return movesIn(changes).flatMap(({ module, from, to }) =>
    memo(files, module, () => movesFiles(module)).map((path) => ({
      path,
      from: formatAddress(from),
      to: formatAddress(to),
    })),
  );
}

export function formatMovedBlock({ from, to }: Omit<MovedBlock, "path">): string {
  return `moved {\n  from = ${from}\n  to   = ${to}\n}`;
}

/** Whether a file's text has `moved` blocks, and how many. It needs no parser, and so suits a commit hook. */
export function countMovedBlocks(text = ""): number {
  return text.match(/^[ \t\uFEFF]*moved\s*\{/gm)?.length ?? 0;
}
