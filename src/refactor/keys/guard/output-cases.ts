import { type Declaration, isRepeated } from "../../../terraform/config/declaration.ts";
import { lifecycleArgument } from "../../../terraform/config/lifecycle.ts";
import { referencesTo } from "../../../terraform/config/references.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import { takesWhole } from "../../edits/whole-instances.ts";
import type { KeysOutput } from "../../fix.ts";
import { KEYS_OUTPUT_PREFIX } from "../../moves/guard.ts";
import { movesFiles } from "../../moves/moved-blocks.ts";
import { withFallback } from "./conditions.ts";
import { coveredLists, type MovedBlockKeys } from "./covered-keys.ts";
import { listsIn } from "./instance-table.ts";
import { keysCode } from "./key-cases.ts";

/** Whether a block's module can gain an output without a change to any plan. */
function takesOutput({ module }: Declaration): boolean {
  const { project } = module;
  const calls = project.calls.callersOf(module);
  return (
    !deploymentsIn(project).isRoot(module) &&
    movesFiles(module).every((file) => project.whyReadOnly(file) === undefined) &&
    !calls.some((call) => referencesTo(call.module, call.address).some(takesWhole))
  );
}

/** The output that has the keys of the last of some blocks, each of which is in the module that the one before calls. */
function outputName(blocks: readonly Declaration[]): string {
  return KEYS_OUTPUT_PREFIX + blocks.map(({ address }) => address.replace(/^module\./, "").replace(".", "_")).join("_");
}

/** What a call's module gives in an output, by instance if the call is repeated. */
function readFrom(call: Declaration, output: string): string {
  return isRepeated(call)
    ? `{ for key, instance in ${call.address} : key => instance.${output} }`
    : `${call.address}.${output}`;
}

/**
 * A condition on keys that only a called module can spell, as when it reads them from a data source. The module hands
 * them up through an output, which is the same for every caller.
 */
export function outputCases(moved: MovedBlockKeys): { cases: string[]; outputs: KeysOutput[] } | undefined {
  const { block, calls, placements } = moved;
  const [first] = calls;
  const blocks = [...calls.slice(1), block];
  const keys = keysCode({ ...moved, home: block.module, calls: [] }, true);
  const mayBeNull = calls.some((call) => lifecycleArgument(call, "enabled"));
  if (!first || !keys || mayBeNull || placements.length === 0 || !blocks.every(takesOutput)) return undefined;

  const outputs = blocks.map((one, depth) => ({
    module: one.module,
    name: outputName(blocks.slice(depth)),
    value:
      one === block
        ? `length(${block.address}) == 0 ? [] : ${withFallback(block.module, keys, "[null]")}`
        : readFrom(one, outputName(blocks.slice(depth + 1))),
  }));
  const rows = placements.map((placement) => ({
    path: placement.prefix.flatMap(({ key }) => key ?? []),
    lists: [...coveredLists(placement), []],
  }));
  const keyNames = calls.filter(isRepeated).map((_, depth) => `key${depth + 1}`);
  const valueAt = (depth: number): string => (depth === 0 ? readFrom(first, outputName(blocks)) : `keys${depth}`);
  const condition = keyNames.reduceRight(
    (inner, key, depth) => `alltrue([for ${key}, ${valueAt(depth + 1)} in ${valueAt(depth)} : ${inner}])`,
    `contains(${listsIn(rows, keyNames)}, [for key in ${valueAt(keyNames.length)} : key])`,
  );
  // Before Terraform 1.6, a `try` around this would be unknown as soon as any output of the module is.
  return { cases: [condition], outputs };
}
