import { toText } from "../../evaluate/convert.ts";
import { isMapping, type Value } from "../../evaluate/value.ts";
import { leniently } from "../../hcl/source-error.ts";
import { isHclFile } from "../repository/file-kinds.ts";
import type { TerragruntConfig } from "./config.ts";
import type { Unit } from "./unit.ts";

/** A file that Terragrunt writes into the module. Its name and its contents are not set where they are unknown. */
interface GeneratedFile {
  name?: string;
  contents?: string;
  /** The file that asks for it. */
  origin: string;
  /** The code that its contents come from. */
  code: string;
}

function fromBlocks(config: TerragruntConfig): GeneratedFile[] {
  return config.blocks("generate").map((block) => ({
    name: config.text(block, "path"),
    contents: config.text(block, "contents"),
    origin: config.file.path,
    code: config.file.slice(block),
  }));
}

/** `generate = { a = { path = "a.tf", contents = "" } }`, or `generate = local.common.generate` for another file's. */
function fromAttribute(config: TerragruntConfig): GeneratedFile[] {
  const { file, reader } = config;
  const attribute = file.body.attributes.find(({ name }) => name === "generate");
  if (!attribute) return [];
  const written = { origin: file.path, code: file.slice(attribute) };
  const value = config.valueOf(attribute.value);
  if (!isMapping(value)) {
    const others = [...new Set(reader.filesRead)].filter(isHclFile).flatMap((name) => reader.open(name) ?? []);
    return [written, ...others.filter((other) => other.file !== file).flatMap(fromBlocks)];
  }
  const textAt = (settings: Value, name: string): string | undefined => {
    const setting = isMapping(settings) ? settings.entries.get(name) : undefined;
    return setting && toText(setting);
  };
  return [...value.entries.values()].map((settings) => ({
    ...written,
    name: textAt(settings, "path"),
    contents: textAt(settings, "contents"),
  }));
}

const filesByUnit = new WeakMap<Unit, GeneratedFile[]>();

export function generatedFiles(unit: Unit): GeneratedFile[] {
  return filesByUnit.getOrInsertComputed(unit, () =>
    (leniently(() => unit.config?.layers) ?? []).flatMap((layer) =>
      [fromBlocks, fromAttribute].flatMap((filesOf) => (layer && leniently(() => filesOf(layer))) ?? []),
    ),
  );
}

/** What a unit generates, as text in which to search for names. Where that is unknown, its templates stand in for it. */
export function generatedTexts(unit: Unit): [text: string, origin: string][] {
  const files = generatedFiles(unit);
  const read = files.some(({ contents }) => contents === undefined) ? unit.config!.reader.filesRead : [];
  const templates = [...new Set(read)].filter((file) => !isHclFile(file) && !unit.project.repository.isForeign(file));
  return [
    ...files.map(({ contents, code, origin }): [string, string] => [contents ?? code, origin]),
    ...templates.map((file): [string, string] => [unit.project.files.readLoosely(file), file]),
  ];
}
