import path from "node:path";
import { toText } from "../../evaluate/convert.ts";
import { isMapping, isSequence } from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import { HclFile } from "../../hcl/file.ts";
import { leniently } from "../../hcl/source-error.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { Declaration } from "../config/declaration.ts";
import type { Module } from "../config/module.ts";
import { isConfigFile } from "../repository/file-kinds.ts";
import { blocksIn } from "./config.ts";
import { generatedFiles, generatedTexts } from "./generated-files.ts";
import { mergedParts } from "./inputs.ts";
import type { Unit } from "./unit.ts";
import { separateUnitsOf, unitsOf } from "./units.ts";

/** The names of the files that a unit generates in the module. */
export function generatedNames(unit: Unit): string[] {
  return generatedFiles(unit).flatMap(({ name }) => name ?? []);
}

/** Whether `exclude_from_copy` may keep a file in the unit's folder from reaching Terraform. */
export function mayNotCopy(unit: Unit, name: string): boolean {
  const literalParts = (glob: string): string[] => glob.replace(/^(\*\*|\.)\//, "").split(/\*+|\?/);
  const matches = (glob: string | undefined): boolean =>
    glob === undefined ||
    /[[{]/.test(glob) ||
    new RegExp(`^${literalParts(glob).map(RegExp.escape).join(".*")}$`).test(name);
  const blocks = leniently(() => blocksIn(unit.config?.layers ?? [], "terraform")) ?? [];
  return blocks.some(([config, block]) => {
    const globs = config.argument(block, "exclude_from_copy");
    return globs !== undefined && (!isSequence(globs) || globs.items.map(toText).some(matches));
  });
}

const codeByModule = new WeakMap<Module, Map<string, string>>();

/** The code that units add to a module, less their moves and guards: each text once, with a file that holds it. */
function addedCode(module: Module): Map<string, string> {
  return codeByModule.getOrInsertComputed(module, () => {
    const generated = unitsOf(module).flatMap(generatedTexts);
    const copied = separateUnitsOf(module)
      .flatMap(({ folder }) => folder.files.flatMap((file) => folder.blocksIn(file)))
      .filter(({ kind, address }) => kind !== "moved" && !address.startsWith("terraform_data.tfmod_guard"))
      .map(({ text, file }) => [text, file.path] as const);
    return new Map([...generated, ...copied]);
  });
}

/** A file through which a unit adds code that reads or overrides a declaration. tfmod does not rewrite such code. */
export function unitCodeMentioning(
  block: Pick<Declaration, "module" | "address" | "kind" | "type" | "name">,
): string | undefined {
  const { module, address, kind, type, name } = block;
  const header = String.raw`${type ?? kind}"?\s+"?${name}`;
  const mention = new RegExp(String.raw`(?<![\w-])(${RegExp.escape(address)}|${header})(?![\w-])`);
  return [...addedCode(module)].find(([text]) => mention.test(text))?.[1];
}

const variablesByUnit = new WeakMap<Unit, Map<string, Declaration>>();

/** A variable that a module reads but leaves to its units to declare, in a file of theirs or in a `generate` block. */
export function addedVariable(unit: Unit, root: Module, address: string): Declaration | undefined {
  return variablesByUnit
    .getOrInsertComputed(unit, () => {
      const generated = generatedFiles(unit).flatMap(({ name = "", contents }) =>
        contents !== undefined && isConfigFile(name) ? new HclFile(path.join(unit.dir, name), contents) : [],
      );
      const variablesIn = (file: HclFile): Declaration[] =>
        file.outline
          .filter(({ type }) => type === "variable")
          .map((outline) => new Declaration(root, file, file.block(outline)));
      const variables = [...unit.folder.files, ...generated].flatMap(
        (file) => leniently(() => variablesIn(file)) ?? [],
      );
      return new Map(variables.map((variable) => [variable.address, variable]));
    })
    .get(address);
}

interface InputDefinition {
  file: HclFile;
  /** The key of the entry in `inputs = { ... }`, or in an object that `inputs = merge(...)` takes. */
  key: Expression;
}

/**
 * The entries that set an input in a unit's file and in those that it includes, which other units may share.
 * `isComplete` is false where something else may set the input too, as in `inputs = merge(local.env.locals, ...)`.
 */
export function inputDefinitions(unit: Unit, name: string): { definitions: InputDefinition[]; isComplete: boolean } {
  const definitions: InputDefinition[] = [];
  const layers = unit.config?.layers ?? [undefined];
  let isComplete = !layers.includes(undefined);
  for (const layer of layers.filter((one) => one !== undefined)) {
    for (const part of layer.inputs ? mergedParts(layer.inputs) : []) {
      const entries = part.kind === "object" ? part.entries : [];
      const own = entries.filter(({ key }) => literalOf(key) === name);
      definitions.push(...own.map(({ key }) => ({ file: layer.file, key })));
      if (part.kind === "object" && entries.every(({ key }) => literalOf(key) !== undefined)) continue;
      const value = layer.valueOf(part);
      isComplete &&= value.kind === "null" || (isMapping(value) && !value.entries.has(name));
    }
  }
  return { definitions, isComplete };
}
