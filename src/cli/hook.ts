import path from "node:path";
import type { Target } from "../engine/options/targets.ts";
import { SourceError } from "../hcl/source-error.ts";
import { countMovesAndGuards } from "../refactor/moves/count-moves-and-guards.ts";
import { isConfigFile } from "../terraform/repository/file-kinds.ts";
import { Files } from "../terraform/repository/files.ts";
import type { Repository } from "../terraform/repository/repository.ts";

/** git sets the first for its commit hooks, and pre-commit the second for all of its own. */
function isInHook(): boolean {
  return process.env.GIT_INDEX_FILE !== undefined || process.env.PRE_COMMIT !== undefined;
}

/** The `moved` blocks and guards in a file on disk. */
function countIn(file: string, files: Files): number {
  return isConfigFile(path.basename(file)) ? countMovesAndGuards(files.readLoosely(file)) : 0;
}

/** A file with moves or a guard that the commit would leave behind. */
function leftOutMoves(repository: Repository, files: Files): string | undefined {
  const ownCount = (file: string): number => (repository.isForeign(file) ? 0 : countIn(file, files));
  const { untracked, unstaged } = repository.status;
  // `pre-commit run` is also used by hand, on files that are not staged yet.
  const edited = process.env.GIT_INDEX_FILE === undefined ? [] : unstaged.filter(ownCount);
  const staged = repository.stagedTexts(edited);
  return untracked.find(ownCount) ?? edited.find((file, at) => ownCount(file) > countMovesAndGuards(staged[at]));
}

/** The moves of a `for_each` may be in any caller. Those of a rename, an extract or an inline are beside the code. */
function mayNeedMoves({ folders, files: named }: Target, files: Files): boolean {
  const holdsMoves = (folder: string): boolean =>
    files.list(folder).files.some((name) => countIn(path.join(folder, name), files) > 0);
  return (
    folders.length > 0 ||
    named.some((file) => files.readLoosely(file).includes("for_each")) ||
    new Set(named.map((file) => path.dirname(file))).values().some(holdsMoves)
  );
}

/**
 * Stops a commit that changes addresses and leaves their moves behind, as `git commit -a` does with a new `moved.tf`,
 * and `git commit main.tf` with any. Where the moves are deferred, that file holds only the guard.
 */
export function rejectUncommittedMoves(targets: readonly Target[]): void {
  const files = new Files();
  for (const target of isInHook() ? targets : []) {
    const left = mayNeedMoves(target, files) ? leftOutMoves(target.repository, files) : undefined;
    if (left) throw new SourceError(left, "holds moves or a guard but is not in the commit; add it with git add");
  }
}
