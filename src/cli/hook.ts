import path from "node:path";
import type { Target } from "../engine/options/targets.ts";
import { SourceError } from "../hcl/source-error.ts";
import { countMovedBlocks } from "../refactor/moves/moved-blocks.ts";
import { isConfigFile } from "../terraform/repository/file-kinds.ts";
import { Files } from "../terraform/repository/files.ts";

/** git sets the first for its commit hooks, and pre-commit the second for all of its own. */
function isInHook(): boolean {
  return process.env.GIT_INDEX_FILE !== undefined || process.env.PRE_COMMIT !== undefined;
}

/** Stops a commit that takes a `for_each` and leaves its moves behind, as `git commit -a` does with a new `moved.tf`. */
export function rejectUntrackedMoves(targets: readonly Target[]): void {
  const files = new Files();
  for (const { repository, folders, files: named } of isInHook() ? targets : []) {
    const mayNeedMoves = folders.length > 0 || named.some((file) => files.readLoosely(file).includes("for_each"));
    if (!mayNeedMoves) continue;
    const left = repository.status.untracked.find(
      (file) =>
        isConfigFile(path.basename(file)) &&
        !repository.isForeign(file) &&
        countMovedBlocks(files.readLoosely(file)) > 0,
    );
    if (left) throw new SourceError(left, "holds moved blocks but is not in the commit; add it with git add");
  }
}
