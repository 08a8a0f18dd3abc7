import type { HclFile } from "../../hcl/file.ts";
import type { Block, Range } from "../../hcl/syntax.ts";
import { withCallers } from "../../terraform/config/calls.ts";
import { chainAddress, type Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { queryBlocksOf } from "../../terraform/config/query-files.ts";
import { isInIndexKey, type Reference, referencesIn, referencesTo } from "../../terraform/config/references.ts";
import {
  addressArgumentsOf,
  addressesWrittenIn,
  resolveAddress,
  type ResolvedStep,
} from "../../terraform/config/written-addresses.ts";
import { overridesIn, resolveTarget, type TestFile, testsOf } from "../../terraform/deployments/test-files.ts";
import { isTestFile } from "../../terraform/repository/file-kinds.ts";
import { placeIn } from "../wording.ts";
import { RefusalError } from "./refusal-error.ts";

/** An address in an `import` block or a test, from the step that lies in the module onwards. */
interface WrittenAddress {
  file: HclFile;
  block: Block;
  steps: ResolvedStep[];
  /** A test's override that also applies to the runs of another module. */
  isShared: boolean;
}

/** Of `to = aws_vpc.a[local.key]`, only the key is a reference. The rest is an address. */
function isAddress({ holder, blocks, attribute, node, parents }: Reference): boolean {
  if (holder.local || !addressArgumentsOf(blocks.at(-1)?.type ?? holder.kind).includes(attribute.name)) return false;
  return !isInIndexKey(node, parents);
}

export function isDependency({ attribute, blocks, holder }: Reference): boolean {
  return attribute.name === "depends_on" && !holder.local && blocks.every(({ type }) => type === "data");
}

/** Where a module's blocks are named: in the module, in its callers and in the tests that run either. */
export class Uses {
  private readonly modules: Set<Module>;
  private readonly tests: TestFile[];
  private readonly inTests: Reference[];
  private readonly found = new Map<string, Reference[]>();

  constructor(readonly module: Module) {
    this.modules = withCallers(module);
    this.tests = testsOf(module.project, this.modules);
    const runs = this.tests.flatMap(({ runs }) => runs).filter((run) => run.module === module);
    this.inTests = [...runs.map(({ holder }) => holder), ...queryBlocksOf(module)].flatMap(referencesIn);
  }

  /** The references that read a block's value or wait for it. */
  referencesTo(address: string): Reference[] {
    return this.found.getOrInsertComputed(address, () => {
      const inModule = referencesTo(this.module, address).filter(({ file }) => !isTestFile(file.path));
      return [...inModule, ...this.inTests.filter((one) => one.address === address)].filter((one) => !isAddress(one));
    });
  }

  /** The addresses that lead through one of some blocks. `moved` and `removed` blocks are history, and are left out. */
  addressesThrough(addresses: ReadonlySet<string>): WrittenAddress[] {
    const tail = (steps: ResolvedStep[]): ResolvedStep[] => {
      const at = steps.findIndex(({ module, address }) => module === this.module && addresses.has(address));
      return at < 0 ? [] : steps.slice(at);
    };
    const search = (module: Module, { file }: Declaration, block: Block): WrittenAddress[] =>
      addressesWrittenIn(block).map((node) => ({
        file,
        block,
        steps: tail(resolveAddress(module, node)),
        isShared: false,
      }));
    const imports = [...this.modules].flatMap((module) =>
      module.blocksOfKind("import").flatMap((holder) => search(module, holder, holder.block)),
    );
    const options = this.tests
      .flatMap(({ runs }) => runs)
      .flatMap(({ module, holder }) =>
        holder.block.blocks.flatMap((block) =>
          module && block.type === "plan_options" ? search(module, holder, block) : [],
        ),
      );
    const overrides = overridesIn(this.tests).map((override): WrittenAddress => {
      const tails = resolveTarget(override).map(tail);
      const steps = tails.find(({ length }) => length > 0) ?? [];
      return { ...override, steps, isShared: tails.some(({ length }) => length === 0) };
    });
    return [...imports, ...options, ...overrides].filter(({ steps }) => steps.length > 0);
  }
}

/** Where the first `count` steps of an address are written. */
export function rangeOfSteps({ file, block, steps, isShared }: WrittenAddress, count: number): Range {
  const written = steps.slice(0, count);
  const text = chainAddress(written);
  const { end } = written.at(-1)!.node;
  const range = { start: end - text.length, end };
  const place = placeIn(steps[0]!.module, file, block);
  if (isShared) {
    const why = `The override at ${place} also applies to the runs of another module.`;
    throw new RefusalError("cannot-cross", why, "Move it into the run blocks that need it.");
  }
  if (file.slice(range) === text && !file.text.endsWith("resource.", range.start)) return range;
  throw new RefusalError(
    "cannot-cross",
    `The address at ${place} is spelled in an unusual way.`,
    `Write ${text} there.`,
  );
}

/** A loop variable called `var`, `local` or `module` would capture a new reference. */
export function requireUnbound({ holder, file, node, bound }: Reference, root: string): void {
  if (!bound.has(root)) return;
  const why = `A loop variable at ${placeIn(holder.module, file, node)} hides ${root}.`;
  throw new RefusalError("shadowed-name", why, "Rename the loop variable, and run tfmod again.");
}

const FILE_FUNCTIONS = /^(file(base64|exists|set|md5|(base64)?sha\d+)?|templatefile|abspath)$/;

/** Whether `path.module` only finds a file, as in `file("${path.module}/a.txt")`, so that its spelling does not matter. */
export function onlyFindsFile({ node, parents }: Reference): boolean {
  const template = parents.at(-1)?.kind === "template" ? parents.at(-1) : undefined;
  const call = parents.at(template ? -2 : -1);
  const isFirst = template?.kind !== "template" || template.parts[0] === node;
  return isFirst && call?.kind === "call" && FILE_FUNCTIONS.test(call.name) && call.args[0] === (template ?? node);
}
