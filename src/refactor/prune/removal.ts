import { applyEdits } from "../../hcl/edit.ts";
import { lineStart } from "../../hcl/lines.ts";
import type { Range } from "../../hcl/syntax.ts";
import { Declaration, type Located } from "../../terraform/config/declaration.ts";
import { pathsFrom } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { Project } from "../../terraform/config/project.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { moduleRunBy, separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import { withAttachedComments } from "../edits/attached-comments.ts";
import { lineEnd } from "../edits/block-edits.ts";
import { removals } from "../edits/removals.ts";
import type { FileChange } from "../fix.ts";
import { isGuard, KEYS_OUTPUT_PREFIX } from "../moves/guard.ts";

/** The lines with which a module's tests switch some guards off, or the `variables` block that has no others. */
function switchesInTests(module: Module, guards: readonly Declaration[]): Located<Range>[] {
  const holders = module.testFiles.filter(({ isJson }) => !isJson).flatMap((file) => module.blocksIn(file));
  return holders
    .filter(({ kind }) => kind === "variables")
    .flatMap(({ file, block }): Located<Range>[] => {
      const switches = block.attributes.filter(({ name }) => guards.some((guard) => guard.name === name));
      if (switches.length > 0 && switches.length === block.attributes.length) return [{ file, node: block }];
      return switches.map(({ start, end }) => ({
        file,
        node: { start: lineStart(file.text, start), end: lineEnd(file, end) },
      }));
    });
}

/** The outputs that showed keys to some guards, unless a guard that stays may read them. */
function outputsReadBy(guards: readonly Declaration[]): Declaration[] {
  const readsOutputs = ({ text }: Declaration): boolean => text.includes(KEYS_OUTPUT_PREFIX);
  const isStillRead = (module: Module): boolean =>
    pathsTo(module)
      .flatMap(({ calls }) => calls.map((call) => call.module))
      .flatMap((above) => [above, ...separateUnitsOf(above).map(({ folder }) => folder)])
      .flatMap((above) => above.blocksOfKind("resource"))
      .some((block) => isGuard(block.address) && readsOutputs(block) && !guards.includes(block));
  const below = guards.filter(readsOutputs).flatMap(({ module }) => pathsFrom(moduleRunBy(module) ?? module));
  return [...new Set(below.map(({ module }) => module))]
    .filter((module) => !isStillRead(module))
    .flatMap((module) => module.blocksOfKind("output"))
    .filter(({ name, file, module }) => name.startsWith(KEYS_OUTPUT_PREFIX) && !module.project.whyReadOnly(file.path));
}

/** For OpenTofu, `a.tofu` hides `a.tf`, even when it is empty. */
function hidesCode(path: string, changes: readonly FileChange[], project: Project): boolean {
  const hidden = path.replace(/\.tofu$/, ".tf");
  const text = changes.find((change) => change.path === hidden)?.after ?? project.file(hidden)?.text;
  return hidden !== path && Boolean(text?.trim());
}

/** The files without some `moved` blocks and guards. A file with nothing else in it is deleted. */
export function withoutBlocks(
  project: Project,
  moves: readonly Declaration[],
  guards: readonly Declaration[],
): FileChange[] {
  const variables = guards.flatMap(({ module, name }) =>
    module.blocksOfKind("variable").filter((one) => one.name === name),
  );
  const blocks = new Set([...moves, ...guards, ...variables, ...outputsReadBy(guards)]);
  const extents = [
    ...Array.from(blocks, ({ file, range }) => ({ file, node: withAttachedComments(file, range) })),
    ...[...Map.groupBy(guards, ({ module }) => module)].flatMap(([module, own]) => switchesInTests(module, own)),
  ];
  const changes = Array.from(
    Map.groupBy(extents, ({ file }) => file),
    ([file, own]) => {
      const ranges = own.map(({ node }) => node);
      return { path: file.path, before: file.text, after: applyEdits(file, removals(file, ranges)) };
    },
  );
  return changes.map((change) =>
    change.after.trim() === "" && !hidesCode(change.path, changes, project) ? { ...change, after: undefined } : change,
  );
}
