import { attributeOf, literalOf } from "../../hcl/access.ts";
import { HclFile } from "../../hcl/file.ts";
import { textStart } from "../../hcl/lines.ts";
import { children } from "../../hcl/walk.ts";
import { sourceOf } from "../../terraform/config/call-source.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { rebaseSource } from "../boundary/nested-calls.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { editedText, requireSameLineEnds } from "../boundary/text.ts";
import { withAttachedComments } from "../edits/attached-comments.ts";
import { addArgumentAfter, addDependencies, lineEnd, replace } from "../edits/block-edits.ts";
import { lastLabelEnd } from "../edits/labels.ts";
import { byPosition, removals } from "../edits/removals.ts";
import type { Edit } from "../fix.ts";
import { placeIn } from "../wording.ts";
import { rejectsNull } from "./definitions.ts";
import type { InlinedNames } from "./names.ts";
import type { InlinedProviders } from "./providers.ts";
import { CARRIED_KINDS } from "./requirements.ts";
import type { Values } from "./values.ts";

interface InlinedParts {
  call: Declaration;
  names: InlinedNames;
  values: Values;
  providers: InlinedProviders;
  preconditions: ReadonlyMap<Declaration, string[]>;
}

/** Edits a block's text once more. Two additions to a block on one line could not be made at once. */
function amended(original: Declaration, text: string, edit: (block: Declaration) => Edit[]): string {
  const file = new HclFile(original.file.path, `${text}\n`);
  const edits = edit(new Declaration(original.module, file, file.outline[0]!));
  return editedText(file, { start: 0, end: text.length }, edits.sort(byPosition));
}

function withDependencies(block: Declaration, entries: readonly string[]): Edit[] {
  const list = attributeOf(block.block, "depends_on")?.value;
  const written = list ? children(list).map((item) => block.file.slice(item)) : [];
  const missing = entries.filter((entry) => !written.includes(entry));
  return addDependencies(block, missing);
}

function withPreconditions({ file, block }: Declaration, conditions: readonly string[]): Edit[] {
  const lifecycle = block.blocks.find(({ type }) => type === "lifecycle");
  const { open, end } = lifecycle ?? block;
  const inside = file.text.slice(open + 1, end - 1).trim();
  const added = lifecycle ? conditions.join("\n\n") : `lifecycle {\n${conditions.join("\n\n")}\n}`;
  return [replace(file, { start: open + 1, end: end - 1 }, `\n${inside}${inside && "\n\n"}${added}\n`)];
}

function renaming(block: Declaration, name: string): Edit[] {
  const { file, range, local } = block;
  if (name === block.name) return [];
  const end = local ? range.start + block.name.length : lastLabelEnd(file, block.block);
  return [replace(file, { start: end - block.name.length, end }, name)];
}

function carriedText(block: Declaration, { call, names, values, providers, preconditions }: InlinedParts): string {
  const { file, module, kind } = block;
  const holders = kind === "locals" ? [...module.localsIn(block).values()] : [block];
  const edits = holders.flatMap((holder) => [...renaming(holder, names.nameOf(holder)), ...values.editsIn(holder)]);
  if (kind === "module") edits.push(...rebaseSource(block, { from: sourceOf(call)!, to: ".", dir: call.module.dir }));
  if (kind !== "locals") edits.push(...providers.editsFor(block));
  let text = editedText(file, block.range, edits.sort(byPosition));
  const awaited = block.type || kind === "module" ? values.definitions.dependenciesOf(call) : [];
  if (awaited.length > 0) text = amended(block, text, (one) => withDependencies(one, awaited));
  const conditions = preconditions.get(block);
  return conditions ? amended(block, text, (one) => withPreconditions(one, conditions)) : text;
}

/** `main.tf` first. */
function filesOf({ files }: Module): HclFile[] {
  const isMain = (file: HclFile): number => Number(/[/\\]main\.\w+$/.test(file.path));
  return files.toSorted((a, b) => isMain(b) - isMain(a));
}

/** The module's blocks as they stand in the caller, with the comments among them. */
export function carriedCode(callee: Module, parts: InlinedParts): string[] {
  return filesOf(callee).flatMap((file) => {
    const blocks = callee.blocksIn(file);
    const carried = blocks.filter(({ kind }) => CARRIED_KINDS.has(kind));
    if (carried.length === 0) return [];
    const dropped = blocks
      .filter(({ kind }) => !CARRIED_KINDS.has(kind))
      .map(({ range }) => withAttachedComments(file, range));
    const edits = [
      ...carried.map((block) => replace(file, block.range, carriedText(block, parts))),
      ...removals(file, dropped),
    ];
    return editedText(file, { start: textStart(file.text), end: file.text.length }, edits.sort(byPosition)).trim();
  });
}

/** The variables that stay variables, each with the call's constant as its default. */
export function keptVariables(call: Declaration, values: Values): string[] {
  return Array.from(values.definitions.kept, ([variable, name]) => {
    const { file, block, range } = variable;
    requireSameLineEnds(variable, call.file.eol);
    const [given, initial] = [call.argument(variable.name), attributeOf(block, "default")];
    const isRefused = given && literalOf(given.node) === null && rejectsNull(variable);
    const edits = [...renaming(variable, name), ...values.editsIn(variable)];
    if (given && !isRefused) {
      const text = `default = ${given.file.slice(given.node)}`;
      edits.push(
        ...(initial ? [replace(file, initial, text)] : addArgumentAfter(file, block, attributeOf(block, "type"), text)),
      );
    }
    return editedText(file, withAttachedComments(file, range), edits.sort(byPosition));
  });
}

/** The module's own `moved` and `removed` blocks, as the caller must spell them for a deployment that is behind. */
export function carriedHistory(call: Declaration, callee: Module): string[] {
  return [...callee.blocksOfKind("moved"), ...callee.blocksOfKind("removed")].map((holder) => {
    const { file, block } = holder;
    if (block.blocks.some(({ type }) => type === "provisioner")) {
      const why = `The removed block at ${placeIn(callee, file, block)} has a provisioner.`;
      throw new RefusalError(
        "cannot-cross",
        why,
        "Once it has been applied everywhere, delete it and run tfmod again.",
      );
    }
    const edits = block.attributes.map(({ value }) => replace(file, value, `${call.address}.${file.slice(value)}`));
    return editedText(file, { start: withAttachedComments(file, block).start, end: lineEnd(file, block.end) }, edits);
  });
}
