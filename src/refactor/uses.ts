import type { HclFile } from "../hcl/file.ts";
import type { Block } from "../hcl/syntax.ts";
import { withCallers } from "../terraform/config/calls.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { Module } from "../terraform/config/module.ts";
import { queryBlocksOf } from "../terraform/config/query-files.ts";
import { isInIndexKey, type Reference, referencesIn, referencesTo } from "../terraform/config/references.ts";
import {
  addressArgumentsOf,
  addressesWrittenIn,
  resolveAddress,
  type ResolvedStep,
} from "../terraform/config/written-addresses.ts";
import { overridesIn, resolveTarget, type TestFile, testsOf } from "../terraform/deployments/test-files.ts";
import { isTestFile } from "../terraform/repository/file-kinds.ts";
import { separateUnitsOf } from "../terraform/terragrunt/units.ts";

/** The address of an object in a `moved`, `removed` or `import` block, or in a test. */
export interface WrittenAddress {
  file: HclFile;
  block: Block;
  /** Its steps in each module that it is looked up in. Only a test's override can have several. */
  resolutions: ResolvedStep[][];
}

/** Of `to = aws_vpc.a[local.key]`, only the key is a reference. The rest is an address. */
export function isWrittenAddress({ holder, blocks, attribute, node, parents }: Reference): boolean {
  const type = holder.kind === "run" ? (blocks.at(-1)?.type ?? "") : holder.kind;
  return addressArgumentsOf(type).includes(attribute.name) && !isInIndexKey(node, parents);
}

/** The blocks that Terragrunt copies into a module from its units' folders, such as their moves and guards. */
export function copiedBlocks(module: Module): Declaration[] {
  return separateUnitsOf(module).flatMap(({ folder }) => folder.files.flatMap((file) => folder.blocksIn(file)));
}

function addressesIn(module: Module, file: HclFile, block: Block): WrittenAddress[] {
  return addressesWrittenIn(block).map((node) => ({
    file,
    block,
    resolutions: [resolveAddress(module, node)],
  }));
}

/** Where a module's blocks are named: in the module, in its callers and in the tests that run either. */
export class Uses {
  readonly tests: TestFile[];
  /** The `run` blocks and the queries that can read the module's blocks. */
  readonly outsideReaders: Declaration[];
  private readonly found = new Map<string, Reference[]>();

  constructor(
    readonly module: Module,
    /** The module and all that call it. */
    readonly modules: ReadonlySet<Module> = withCallers(module),
  ) {
    this.tests = testsOf(module.project, modules);
    const runs = this.tests.flatMap(({ runs }) => runs).filter((run) => run.module === module);
    this.outsideReaders = [...runs.map(({ holder }) => holder), ...queryBlocksOf(module)];
  }

  /** The references that read a block's value or wait for it. */
  referencesTo(address: string): Reference[] {
    return this.found.getOrInsertComputed(address, () => {
      const inside = referencesTo(this.module, address).filter(({ file }) => !isTestFile(file.path));
      const outside = this.outsideReaders.flatMap(referencesIn).filter((one) => one.address === address);
      return [...inside, ...outside].filter((one) => !isWrittenAddress(one));
    });
  }

  /** The addresses in the modules' blocks of some kinds, and in the tests. */
  writtenAddresses(...kinds: string[]): WrittenAddress[] {
    const inModules = [...this.modules].flatMap((module) => {
      const copied = copiedBlocks(module).filter(({ kind }) => kinds.includes(kind));
      const holders = [...kinds.flatMap((kind) => module.blocksOfKind(kind)), ...copied];
      return holders.flatMap(({ file, block }) => addressesIn(module, file, block));
    });
    const inRuns = this.tests
      .flatMap(({ runs }) => runs)
      .flatMap(({ module, holder }) => {
        const options = holder.block.blocks.find(({ type }) => type === "plan_options");
        return module && options ? addressesIn(module, holder.file, options) : [];
      });
    const inOverrides = overridesIn(this.tests).map((override) => ({
      ...override,
      resolutions: resolveTarget(override),
    }));
    return [...inModules, ...inRuns, ...inOverrides];
  }
}
