import path from "node:path";
import { memo } from "../../common/memo.ts";
import { HclFile } from "../../hcl/file.ts";
import { Project } from "../../terraform/config/project.ts";
import type { Addition, Fix, StateChange } from "../fix.ts";
import { formatMovedBlock, movedBlocksFor, movesFiles } from "./moved-blocks.ts";

/** The files that some state changes are written to. */
export function filesForState(changes: readonly StateChange[] = []): string[] {
  return [...new Set(changes.map(({ module }) => module))].flatMap(movesFiles);
}

/** The blocks that make the state changes of some fixes. */
export function additionsForState(project: Project, fixes: readonly Fix[]): Addition[] {
  return fixes.flatMap(({ state, edits }) => {
    const samples = new Map<string, HclFile>();
    // A new file takes its line ends from the files beside it, and first from one that the fix edits.
    const sampleFor = (dir: string): HclFile =>
      edits.find(({ file }) => path.dirname(file.path) === dir)?.file ??
      project.module(dir).files.find(({ isJson }) => !isJson) ??
      edits[0]?.file ??
      new HclFile(dir, "");
    return movedBlocksFor(state).map((moved) => ({
      path: moved.path,
      block: formatMovedBlock(moved),
      like: memo(samples, moved.path, () => sampleFor(path.dirname(moved.path))),
    }));
  });
}
