import { mergedParts } from "../../terraform/terragrunt/inputs.ts";
import { Unit } from "../../terraform/terragrunt/unit.ts";
import type { Edit } from "../fix.ts";
import { lineEnd, replace } from "./block-edits.ts";

/** Adds an entry to the `inputs` of a unit's own file. Nothing if that file cannot take one. */
export function addInput({ config, project }: Unit, name: string, value: string): Edit[] | undefined {
  if (!config || project.whyReadOnly(config.file.path)) return undefined;
  const { file, inputs } = config;
  const entry = `${name} = ${value}`;
  const insert = (at: number, text: string): Edit[] => [replace(file, { start: at, end: at }, text)];
  if (!inputs) return undefined;
  const [object] = mergedParts(inputs).filter((part) => part.kind === "object");
  const last = object?.entries.at(-1);
  if (!object || !last) return undefined;
  const end = lineEnd(file, last.value.end);
  return end < object.end ? insert(end, `\n${file.indentAt(last.key.start)}${entry}`) : insert(last.value.end, `, ${entry}`);
}
