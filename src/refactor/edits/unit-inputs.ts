import { mergedParts } from "../../terraform/terragrunt/inputs.ts";
import type { Unit } from "../../terraform/terragrunt/unit.ts";
import type { Edit } from "../fix.ts";
import { lineEnd, replace } from "./block-edits.ts";

/** How to add entries such as `a = 1` to the `inputs` of a unit's own file. Nothing if that file cannot take any. */
export function inputAdder({ config, project }: Unit): ((entries: readonly string[]) => Edit) | undefined {
  if (!config || project.whyReadOnly(config.file.path)) return undefined;
  const { file, inputs } = config;
  const insert = (at: number, text: string): Edit => replace(file, { start: at, end: at }, text);
  const lines = (entries: readonly string[], indent: string): string =>
    entries.map((entry) => `\n${indent}${entry}`).join("");
  if (!inputs)
    return (entries) => insert(file.text.trimEnd().length, `\n\ninputs = {${lines(entries, file.indentUnit)}\n}`);
  const object = mergedParts(inputs).find((part) => part.kind === "object");
  const last = object?.entries.at(-1);
  if (!object || !last)
    return (entries) => replace(file, inputs, `merge(${file.slice(inputs)}, { ${entries.join(", ")} })`);
  const end = lineEnd(file, last.value.end);
  return (entries) =>
    end < object.end
      ? insert(end, lines(entries, file.indentAt(last.key.start)))
      : insert(last.value.end, `, ${entries.join(", ")}`);
}
