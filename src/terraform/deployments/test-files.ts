import path from "node:path";
import { attributeOf, literalOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import type { Block, Body } from "../../hcl/syntax.ts";
import type { Declaration } from "../config/declaration.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { resolveAddress, type ResolvedStep } from "../config/written-addresses.ts";
import { isConfigFile } from "../repository/file-kinds.ts";
import { nearestModuleDir } from "./var-files.ts";

export interface TestRun {
  holder: Declaration;
  /** The module that the `run` block plans. Nothing for one from a registry. */
  module: Module | undefined;
}

export interface TestFile {
  file: HclFile;
  /** The module in whose folder `terraform test` is run. */
  home: Module;
  runs: TestRun[];
  /** The blocks other than `run`, which apply to every run. */
  shared: Declaration[];
}

/** An `override_resource`, `override_data` or `override_module` block, with the modules in which its target is looked up. */
export interface TestOverride {
  file: HclFile;
  block: Block;
  modules: Set<Module>;
}

const MOCK_FILE = /\.(tf|tofu)mock\.\w+$/;

function homeOf(project: Project, file: string): Module | undefined {
  const folder = path.dirname(file);
  // A `tests` folder may hold a helper module beside the tests of the module above it.
  const isBelowModule =
    path.basename(folder) === "tests" && project.files.list(path.dirname(folder)).files.some(isConfigFile);
  const dir = isBelowModule ? path.dirname(folder) : nearestModuleDir(project, file);
  return dir === undefined ? undefined : project.module(dir);
}

function folderNamedBy(home: Module, block: Block): string | undefined {
  const source = literalOf(attributeOf(block, "source")?.value);
  return typeof source === "string" ? home.project.files.resolve(home.dir, source) : undefined;
}

function readTest(home: Module, file: HclFile): TestFile {
  const blocks = home.blocksIn(file);
  const runs = blocks
    .filter(({ kind }) => kind === "run")
    .map((holder): TestRun => {
      const other = holder.block.blocks.find(({ type }) => type === "module");
      const dir = other ? folderNamedBy(home, other) : home.dir;
      return { holder, module: dir === undefined ? undefined : home.project.module(dir) };
    });
  return { file, home, runs, shared: blocks.filter(({ kind }) => kind !== "run") };
}

/** The test files that may run one of some modules: their own, and those that name one as a `source`. */
export function testsOf(project: Project, modules: ReadonlySet<Module>): TestFile[] {
  return project.inventory.testFiles.flatMap((name) => {
    const home = MOCK_FILE.test(name) ? undefined : homeOf(project, name);
    if (!home) return [];
    const namesOne = ([, source = ""]: RegExpExecArray): boolean =>
      modules.has(project.module(project.files.resolve(home.dir, source) ?? home.dir));
    const mayRun = modules.has(home) || [...project.files.readLoosely(name).matchAll(/"(\.[^"\n]*)"/g)].some(namesOne);
    const file = mayRun && project.file(name);
    return file ? [readTest(home, file)] : [];
  });
}

/** The files in the folder that `mock_provider "aws" { source = "./mocks" }` names. */
function mockFilesOf(home: Module, provider: Block): HclFile[] {
  const { project } = home;
  const folder = folderNamedBy(home, provider);
  if (folder === undefined) return [];
  const names = project.files.list(folder).files.filter((name) => MOCK_FILE.test(name));
  return names.flatMap((name) => project.file(path.join(folder, name)) ?? []);
}

export function overridesIn(tests: readonly TestFile[]): TestOverride[] {
  const overrides = new Map<Block, TestOverride>();
  const collect = (file: HclFile, { blocks }: Pick<Body, "blocks">, modules: readonly (Module | undefined)[]): void => {
    for (const block of blocks.filter(({ type }) => type.startsWith("override_"))) {
      const override = overrides.getOrInsertComputed(block, () => ({ file, block, modules: new Set<Module>() }));
      for (const module of modules) if (module) override.modules.add(module);
    }
  };
  for (const { file, home, runs, shared } of tests) {
    const modules = runs.length > 0 ? runs.map(({ module }) => module) : [home];
    for (const { holder, module } of runs) collect(file, holder.block, [module]);
    collect(file, { blocks: shared.map(({ block }) => block) }, modules);
    for (const { block } of shared.filter(({ kind }) => kind === "mock_provider")) {
      collect(file, block, modules);
      for (const mocks of mockFilesOf(home, block)) collect(mocks, mocks.body, modules);
    }
  }
  return [...overrides.values()];
}

/** The test files that may run one module. */
export function testFilesOf(module: Module): HclFile[] {
  return testsOf(module.project, new Set([module])).map(({ file }) => file);
}

/** The steps of an override's target in each module that the override applies to and that has the first of them. */
export function resolveTarget({ block, modules }: TestOverride): ResolvedStep[][] {
  const target = attributeOf(block, "target")?.value;
  const all = target ? [...modules].map((module) => resolveAddress(module, target)) : [];
  const declared = all.filter(([first]) => first?.module.declaration(first.address));
  return declared.length > 0 ? declared : all;
}
