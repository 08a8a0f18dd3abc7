import path from "node:path";
import { HclFile } from "../../hcl/file.ts";
import type { Project } from "../../terraform/config/project.ts";
import { addArgumentAfter } from "../edits/block-edits.ts";
import { type Addition, assumptionsIn, type Fix, type KeysOutput, type StateChange } from "../fix.ts";
import { formatGuard, formatGuardSwitch, formatKeysOutput, guardName } from "./guard.ts";
import { formatMovedBlock, movedBlocksFor, movesFiles } from "./moved-blocks.ts";

/** Each output once, however many guards read it. */
function outputsFor(changes: readonly StateChange[]): KeysOutput[] {
  const all = assumptionsIn(changes).flatMap(({ outputs = [] }) => outputs);
  return [...new Map(all.map((output) => [`${output.module.dir}\0${output.name}`, output])).values()];
}

/** The files that some state changes are written to. */
export function filesForState(changes: readonly StateChange[] = []): string[] {
  return [...new Set([...changes, ...outputsFor(changes)].map(({ module }) => module))].flatMap(movesFiles);
}

type StateText = Required<Pick<Fix, "edits" | "additions">>;

function switchOffInTest(file: HclFile, variable: string): StateText {
  const outline = file.outline.find(({ type }) => type === "variables");
  const argument = `${variable} = false`;
  if (!outline)
    return {
      edits: [],
      additions: [
        {
          path: file.path,
          block: `variables {
  ${argument}
}`,
          like: file,
        },
      ],
    };
  const block = file.block(outline);
  return { edits: addArgumentAfter(file, block, block.attributes.at(-1), argument), additions: [] };
}

/** The `moved` blocks of some fixes, and one guard in each module for all that they assume. */
export function writeStateChanges(project: Project, fixes: readonly Fix[]): StateText {
  const edited = new Map(fixes.flatMap(({ edits }) => edits.map(({ file }) => [path.dirname(file.path), file])));
  const samples = new Map<string, HclFile>();
  // A new file takes its line ends from the files beside it, and first from one that a fix edits.
  const sampleIn = (dir: string): HclFile =>
    edited.get(dir) ??
    project.module(dir).files.find(({ isJson }) => !isJson) ??
    fixes[0]?.edits[0]?.file ??
    new HclFile(dir, "");
  const addition = (file: string, block: string): Addition => ({
    path: file,
    block,
    like: samples.getOrInsertComputed(file, () => sampleIn(path.dirname(file))),
  });

  const changes = fixes.flatMap(({ state = [] }) => state);
  const additions = movedBlocksFor(changes).map((moved) => addition(moved.path, formatMovedBlock(moved)));
  for (const output of outputsFor(changes))
    additions.push(...movesFiles(output.module).map((file) => addition(file, formatKeysOutput(output))));
  const byFiles = Map.groupBy(assumptionsIn(changes).length > 0 ? changes : [], (change) => change.module.dir);
  const inTests: StateText[] = [];
  for (const own of byFiles.values()) {
    const assumptions = assumptionsIn(own);
    if (!assumptions[0]) continue;
    const name = guardName(assumptions[0].module, own);
    const tests = [...new Set(assumptions.flatMap(({ tests }) => tests))];
    const blocks = [formatGuard(name, assumptions), ...(tests.length > 0 ? [formatGuardSwitch(name)] : [])];
    for (const file of movesFiles(assumptions[0].module))
      additions.push(...blocks.map((block) => addition(file, block)));
    inTests.push(...tests.map((test) => switchOffInTest(test, name)));
  }
  return {
    edits: inTests.flatMap(({ edits }) => edits),
    additions: [...additions, ...inTests.flatMap((one) => one.additions)],
  };
}
