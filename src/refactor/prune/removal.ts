import { attributeOf } from "../../hcl/access.ts";
import { applyEdits } from "../../hcl/edit.ts";
import { lineStart, textStart } from "../../hcl/lines.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import { pathsFrom } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { moduleRunBy, separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import { removeBlocks, replace } from "../edits/block-edits.ts";
import type { Edit, FileChange } from "../fix.ts";
import { isGuard, KEYS_OUTPUT_PREFIX } from "../moves/guard.ts";

const COMMENT_LINE = /^[ \t]*(#|\/\/)/;

/** A block with the comments that stand right above it, and the one after its brace. */
function withComments({ module, file, outline }: Declaration): Declaration {
  const { text } = file;
  let { start } = outline;
  while (start > textStart(text) && text[start - 1] === "\n") {
    const above = lineStart(text, start - 1);
    if (!COMMENT_LINE.test(text.slice(above, start))) break;
    start = above;
  }
  const trailing = /[ \t]*(?:#|\/\/)[^\r\n]*|/y;
  trailing.lastIndex = outline.end;
  return new Declaration(module, file, {
    ...outline,
    start,
    end: outline.end + (trailing.exec(text)?.[0].length ?? 0),
  });
}

/** Takes out the lines with which a module's tests switch some guards off, and a `variables` block that is then empty. */
function switchesInTests(guards: readonly Declaration[]): { blocks: Declaration[]; edits: Edit[] } {
  const found: ReturnType<typeof switchesInTests> = { blocks: [], edits: [] };
  for (const module of new Set(guards.map((guard) => guard.module))) {
    const names = new Set(guards.filter((guard) => guard.module === module).map(({ name }) => name));
    const holders = module.testFiles.filter(({ isJson }) => !isJson).flatMap((file) => module.blocksIn(file));
    for (const holder of holders.filter(({ kind }) => kind === "variables")) {
      const { file, block } = holder;
      const switches = [...names].flatMap((name) => attributeOf(block, name) ?? []);
      if (switches.length > 0 && switches.length === block.attributes.length) found.blocks.push(holder);
      else
        found.edits.push(
          ...switches.map(({ start, end }) =>
            replace(file, { start: lineStart(file.text, start), end: file.text.indexOf("\n", end) + 1 }, ""),
          ),
        );
    }
  }
  return found;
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

/** The files without some `moved` blocks and guards. A file with nothing else in it is deleted. */
export function withoutBlocks(moves: readonly Declaration[], guards: readonly Declaration[]): FileChange[] {
  const variables = guards.flatMap(({ module, name }) =>
    module.blocksOfKind("variable").filter((one) => one.name === name),
  );
  const inTests = switchesInTests(guards);
  const blocks = [...new Set([...moves, ...guards, ...variables, ...outputsReadBy(guards)])].map(withComments);
  const byFile = Map.groupBy([...removeBlocks([...blocks, ...inTests.blocks]), ...inTests.edits], (edit) => edit.file);
  return [...byFile].map(([file, edits]) => {
    const after = applyEdits(file, edits);
    return { path: file.path, before: file.text, after: after.trim() === "" ? undefined : after };
  });
}
