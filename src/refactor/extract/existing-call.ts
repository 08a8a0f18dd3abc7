import { entryOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import type { ObjectExpression } from "../../hcl/syntax.ts";
import type { FixBuilder } from "../boundary/fix-builder.ts";
import { addRequirements, providerRequirements, providersText } from "../boundary/providers.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { layOut } from "../boundary/text.ts";
import { addArgumentAfter, addToList, lineEnd } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import type { Destination } from "./destination.ts";
import { providersToAdd, type ProviderUse } from "./providers.ts";

function addEntries(file: HclFile, object: ObjectExpression, entries: readonly string[]): Edit[] {
  const last = object.entries.at(-1);
  const isOneLine = !last || !file.text.slice(last.value.end, object.end).includes("\n");
  const start = isOneLine ? (last?.value.end ?? object.start + 1) : lineEnd(file, last.value.end);
  const separator = isOneLine ? ", " : `\n${file.indentAt(last.key.start)}`;
  const text = last ? separator + entries.join(separator) : ` ${entries.join(separator)} `;
  return entries.length > 0 ? [{ file, start, end: start, text }] : [];
}

function addAliases({ module }: Destination, { requirements }: ProviderUse): Edit[] {
  const declared = providerRequirements(module);
  return requirements.flatMap(({ name, aliases }) => {
    const { written, aliases: known = [] } = declared.get(name) ?? {};
    const missing = aliases.filter((alias) => !known.includes(alias));
    if (!written || missing.length === 0) return [];
    const { file, attribute } = written;
    if (file.isJson || attribute.value.kind !== "object") {
      const why = `The required_providers of ${module.name} lacks ${missing[0]}, and is not in a form that tfmod edits.`;
      throw new RefusalError("unrewritable-file", why, "Add it to configuration_aliases there, and run tfmod again.");
    }
    const list = entryOf(attribute.value, "configuration_aliases");
    if (list?.kind === "tuple") return addToList(file, list, missing);
    return addEntries(file, attribute.value, [`configuration_aliases = [${missing.join(", ")}]`]);
  });
}

/** Gives a call that is already there its new arguments and providers. */
export function extendCall(
  fix: FixBuilder,
  destination: Required<Destination>,
  inputs: readonly string[],
  use: ProviderUse,
): void {
  const { call, module } = destination;
  const configurations = providersToAdd(destination, use);
  const declared = providerRequirements(module);
  const missing = use.requirements.filter(({ name }) => !declared.has(name));
  addRequirements(fix, module, missing, call.file);
  const edits = addAliases(destination, use);
  const passed = call.argument("providers")?.node;
  const lines = [...inputs];
  if (passed?.kind === "object") {
    const entries = configurations.map((name) => `${name} = ${name}`);
    edits.push(...addEntries(call.file, passed, entries));
  } else if (configurations.length > 0) lines.push("", providersText(configurations.map((name) => [name, name])));
  if (lines.length > 0) edits.push(...addArgumentAfter(call.file, call.block, undefined, layOut(lines.join("\n"))));
  fix.edit(edits);
}
