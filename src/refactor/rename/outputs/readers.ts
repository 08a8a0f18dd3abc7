import { attributeOf, literalOf } from "../../../hcl/access.ts";
import { calleeAt } from "../../../terraform/config/calls.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import { isExampleOrTest } from "../../../terraform/deployments/examples.ts";
import {
  overridesIn,
  resolveTarget,
  type TestFile,
  type TestOverride,
} from "../../../terraform/deployments/test-files.ts";
import { whyPublished } from "../../../terraform/deployments/usage.ts";
import type { Uses } from "../../uses.ts";
import type { Occurrences } from "../occurrences.ts";
import { ModuleReader, recorder, repeated } from "./module-reader.ts";
import { holdsOutputs, objectOf, OUTPUTS, type Shape } from "./shape.ts";
import { findDependencyReaders } from "./terragrunt-readers.ts";

/** Finds an output in the callers of its module, and in theirs where they pass the module's outputs on whole. */
class OutputSearch {
  private readonly readers = new Map<Module, ModuleReader>();
  private readonly interfaces = new Map<Module, Shape | undefined>();

  constructor(
    private readonly found: Occurrences,
    /** The output's module and all that call it. */
    private readonly modules: ReadonlySet<Module>,
  ) {}

  /** The shape of all of a module's outputs together. */
  private outputsOf(module: Module | undefined): Shape | undefined {
    if (module === this.found.module) return OUTPUTS;
    if (!module || !this.modules.has(module)) return undefined;
    return this.interfaces.getOrInsertComputed(module, () =>
      objectOf(
        module.declarations("output").map(({ name, address }) => [name, this.readerOf(module).shapeAt(address)]),
      ),
    );
  }

  private readerOf(module: Module): ModuleReader {
    const { found } = this;
    return this.readers.getOrInsertComputed(
      module,
      () =>
        new ModuleReader(
          module,
          found.name,
          (block) => repeated(block, this.outputsOf(calleeAt(module, block.address))),
          (file) => recorder(found, file),
        ),
    );
  }

  searchCallers(): void {
    const { found } = this;
    const { project } = found.module;
    const callees = new Set([found.module]);
    for (const callee of callees) {
      for (const { module, address } of project.calls.callersOf(callee)) {
        for (const { file, range } of this.readerOf(module).follow(address)) {
          callees.add(module);
          if (!deploymentsIn(project).isRoot(module)) continue;
          if (whyPublished(found.module) && isExampleOrTest(found.module, module.dir)) {
            found.notes.add(`The output at ${found.placeOf(file, range)} holds all of the module's, and changes too.`);
          } else recorder(found, file).escape(range);
        }
      }
    }
  }

  searchTest({ file, home, runs, shared }: TestFile): void {
    const run = objectOf(runs.map(({ holder, module }) => [holder.name, this.outputsOf(module)]));
    for (const { holder, module = home } of runs) {
      const bindings = new Map(Object.entries({ run, output: this.outputsOf(module) }));
      this.readerOf(module).readerOf(file).readBlock(holder.block, bindings);
    }
    for (const { block } of shared)
      this.readerOf(home)
        .readerOf(file)
        .readBlock(block, new Map([["run", run]]));
  }

  /** `override_module { target = module.a, outputs = { id = "x" } }` */
  searchOverride(override: TestOverride): void {
    const { file, block } = override;
    const outputs = attributeOf(block, "outputs")?.value;
    const shapes = resolveTarget(override).map((steps) => {
      const last = steps.at(-1);
      return this.outputsOf(last && calleeAt(last.module, last.address));
    });
    if (!outputs || !shapes.some(holdsOutputs)) return;
    if (outputs.kind !== "object" || shapes.some((shape) => shape?.kind === "object")) {
      return recorder(this.found, file).escape(outputs);
    }
    for (const { key } of outputs.entries.filter((entry) => literalOf(entry.key) === this.found.name)) {
      this.found.addKey(file, key);
      if (shapes.includes(undefined)) this.found.refuseSharedOverride(file, block);
    }
  }
}

/** Finds what reads an output. */
export function findOutputReaders(found: Occurrences, { modules, tests }: Uses): void {
  const search = new OutputSearch(found, modules);
  search.searchCallers();
  findDependencyReaders(found);
  for (const test of tests) search.searchTest(test);
  for (const override of overridesIn(tests)) search.searchOverride(override);
}
