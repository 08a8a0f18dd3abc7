import path from "node:path";
import { HclFile } from "../../hcl/file.ts";
import type { Project } from "../../terraform/config/project.ts";
import { addArgumentAfter } from "../edits/block-edits.ts";
import { assumptionsIn, type Fix, type KeysOutput, type StateChange } from "../fix.ts";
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

function switchOffInTest({ edits, additions }: StateText, file: HclFile, variable: string): void {
  const outline = file.outline.find(({ type }) => type === "variables");
  const block = outline && file.block(outline);
  const argument = `${variable} = false`;
  if (block) edits.push(...addArgumentAfter(file, block, block.attributes.at(-1), argument));
  else additions.push({ path: file.path, block: `variables {\n  ${argument}\n}`, like: file });
}

/** The `moved` blocks of some fixes, and one guard in each module for all that they assume. */
export function writeStateChanges(project: Project, fixes: readonly Fix[]): StateText {
  const written: StateText = { edits: [], additions: [] };
  const samples = new Map(fixes.flatMap(({ edits }) => edits.map(({ file }) => [path.dirname(file.path), file])));
  // A new file takes its line ends from the files beside it, and first from one that a fix edits.
  const sampleIn = (dir: string): HclFile =>
    project.module(dir).files.find(({ isJson }) => !isJson) ?? fixes[0]?.edits[0]?.file ?? new HclFile(dir, "");
  const add = (files: readonly string[], block: string): void => {
    for (const file of files) {
      written.additions.push({ path: file, block, like: samples.getOrInsertComputed(path.dirname(file), sampleIn) });
    }
  };

  const changes = fixes.flatMap(({ state = [] }) => state);
  for (const moved of movedBlocksFor(changes)) add([moved.path], formatMovedBlock(moved));
  for (const output of outputsFor(changes)) add(movesFiles(output.module), formatKeysOutput(output));
  for (const own of Map.groupBy(changes, ({ module }) => module.dir).values()) {
    const assumptions = assumptionsIn(own);
    const module = assumptions[0]?.module;
    if (!module) continue;
    const name = guardName(module, own);
    const tests = new Set(assumptions.flatMap(({ tests }) => tests));
    add(movesFiles(module), formatGuard(name, assumptions));
    if (tests.size > 0) add(movesFiles(module), formatGuardSwitch(name));
    for (const test of tests) switchOffInTest(written, test, name);
  }
  return written;
}
