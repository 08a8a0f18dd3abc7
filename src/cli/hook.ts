import path from "node:path";
import type { Target } from "../engine/options/targets.ts";
import { SourceError } from "../hcl/source-error.ts";
import { countMovedBlocks } from "../refactor/moves/count-moved-blocks.ts";
import { isConfigFile } from "../terraform/repository/file-kinds.ts";
import { Files } from "../terraform/repository/files.ts";
import type { Repository } from "../terraform/repository/repository.ts";

/** git sets the first for its commit hooks, and pre-commit the second for all of its own. */
function isInHook(): boolean {
  return process.env.GIT_INDEX_FILE !== undefined || process.env.PRE_COMMIT !== undefined;
}

/** A file with `moved` blocks that the commit would leave behind. */
function leftOutMoves(repository: Repository, files: Files): string | undefined {
  const movesIn = (file: string): number =>
    isConfigFile(path.basename(file)) && !repository.isForeign(file) ? countMovedBlocks(files.readLoosely(file)) : 0;
  const { untracked, unstaged } = repository.status;
  // `pre-commit run` is also used by hand, on files that are not staged yet.
  const edited = process.env.GIT_INDEX_FILE === undefined ? [] : unstaged.filter(movesIn);
  const staged = repository.stagedTexts(edited);
  return untracked.find(movesIn) ?? edited.find((file, at) => movesIn(file) > countMovedBlocks(staged[at]));
}

/**
 * Stops a commit that takes a `for_each` and leaves its moves behind, as `git commit -a` does with a new `moved.tf`,
 * and `git commit main.tf` with any.
 */
export function rejectUncommittedMoves(targets: readonly Target[]): void {
  const files = new Files();
  for (const { repository, folders, files: named } of isInHook() ? targets : []) {
    const mayNeedMoves = folders.length > 0 || named.some((file) => files.readLoosely(file).includes("for_each"));
    const left = mayNeedMoves ? leftOutMoves(repository, files) : undefined;
    if (left) throw new SourceError(left, "holds moved blocks but is not in the commit; add it with git add");
  }
}
