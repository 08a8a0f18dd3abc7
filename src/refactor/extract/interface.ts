import { isPrimitiveType } from "../../evaluate/typing.ts";
import { isCall, literalOf } from "../../hcl/access.ts";
import { quote } from "../../hcl/quote.ts";
import { type Declaration, isRepeated } from "../../terraform/config/declaration.ts";
import { referencesIn } from "../../terraform/config/references.ts";
import { namedOutput } from "../../terraform/graph/graph.ts";
import { isDependency } from "../boundary/references.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { attributeType, hasPlainSchema, staticTypeOf } from "../boundary/static-type.ts";
import { blockText, layOut, typeText } from "../boundary/text.ts";
import { type Crossing, type Read, valueText } from "./crossings.ts";

/** Whether all of a value is ephemeral, a part of it may be, or none is. */
type Ephemerality = "all" | "some" | "none";

function ephemerality(
  target: Declaration | undefined,
  attribute?: string,
  seen = new Set<Declaration>(),
): Ephemerality {
  if (!target || seen.has(target)) return "none";
  if (target.kind === "ephemeral" || (target.kind === "variable" && target.isSet("ephemeral"))) return "all";
  if (target.kind === "module") {
    const outputs = target.module.project.calls.calleeOf(target)?.declarations("output") ?? [];
    const ephemeral = outputs.filter((output) => output.isSet("ephemeral")).map(({ name }) => name);
    if (attribute !== undefined) return ephemeral.includes(attribute) ? "all" : "none";
    return ephemeral.length > 0 ? "some" : "none";
  }
  if (!target.local) return "none";
  seen.add(target);
  const isTainted = referencesIn(target).some(
    ({ address, node, parents }) =>
      !parents.some((parent) => isCall(parent, "ephemeralasnull")) &&
      (/^(terraform|tofu)\.applying$/.test(address) ||
        ephemerality(target.module.declaration(address), namedOutput(node, parents), seen) !== "none"),
  );
  return isTainted ? "some" : "none";
}

function ephemeralLines({ address, target, attribute }: Crossing): string[] {
  const extent = ephemerality(target, attribute);
  if (extent !== "some") return extent === "all" ? ["ephemeral = true"] : [];
  throw new RefusalError(
    "cannot-cross",
    `${address} may be ephemeral in part, and a variable or an output is ephemeral as a whole.`,
    `Have the blocks read the ephemeral value itself, or extract ${address} with all that reads it.`,
  );
}

/** Whether a read gives the same for a tuple as for a list, and for an object as for a map. */
function ignoresCollectionKind({ reference, replaced }: Read): boolean {
  const { node, parents, holder, attribute } = reference;
  const outer = parents.findLast((parent) => parent !== replaced && parent.end > replaced.end);
  if (isDependency(reference) || isCall(outer, "length", "element", "join")) return true;
  if (!outer) return hasPlainSchema(holder) && attribute.name !== "for_each";
  return outer.kind === "index" && outer.source.start === node.start;
}

/** The type of a crossing's variable. It never converts: a tuple that became a list could show in a plan. */
function variableType({ address, target, attribute, reads }: Crossing): string {
  if (!target || target.isAmbiguous) return address === "path.module" ? "string" : "any";
  if (target.kind === "variable") {
    const type = target.argument("type");
    const written = type ? (literalOf(type.node)?.toString() ?? type.file.slice(type.node)) : "any";
    return written.replace(/^(list|map)$/, "$1(any)");
  }
  const known = attribute === undefined ? staticTypeOf(target) : attributeType(target, attribute);
  if (!known?.isExact) return "any";
  const text = typeText(known.type);
  if (target.local || !isRepeated(target)) return /object|tuple/.test(text) ? "any" : text;
  if (!isPrimitiveType(known.type) || !reads.every(ignoresCollectionKind)) return "any";
  return `${target.argument("count") ? "list" : "map"}(${text})`;
}

function describe({ address, target, attribute, reads }: Crossing, where: string): string {
  if (address === "path.module") return "The folder of the calling module, which holds the files that this one reads";
  if (!target?.type && target?.kind !== "module") return `The value of ${address}${where}`;
  if (reads.every(({ reference }) => isDependency(reference))) return `${address}${where}, for use in depends_on`;
  const part =
    attribute === undefined ? "attributes" : /^(id|arn)$/.test(attribute) ? attribute.toUpperCase() : attribute;
  if (!isRepeated(target)) return `The ${part} of ${address}${where}`;
  return `The ${part} of each ${address}${where}${target.argument("for_each") ? ", by key" : ""}`;
}

export function variableBlock(name: string, crossing: Crossing): string {
  const original = crossing.target?.kind === "variable" ? crossing.target : undefined;
  const written = literalOf(original?.argument("description")?.node);
  const description = written ? String(written).trim() : describe(crossing, " in the calling module");
  return layOut(
    blockText(`variable "${name}"`, [
      `description = ${quote(description)}`,
      `type = ${variableType(crossing)}`,
      ...(original?.isSet("sensitive") && !original.isAmbiguous ? ["sensitive = true"] : []),
      ...ephemeralLines(crossing),
    ]),
  );
}

/** Sensitive parts keep their marks through a child module's output. `sensitive = true` would mark the rest too. */
export function outputBlock(name: string, crossing: Crossing): string {
  return layOut(
    blockText(`output "${name}"`, [
      `description = ${quote(describe(crossing, ""))}`,
      `value = ${valueText(crossing)}`,
      ...ephemeralLines(crossing),
    ]),
  );
}

/** What an existing call's own output stands for inside its module, where that is one plain reference. */
export function ownValue(call: Declaration, { target, attribute, reads }: Crossing): string | undefined {
  const output = target === call && call.module.project.calls.calleeOf(call)?.declaration(`output.${attribute}`);
  if (!output || !output.value || output.overrides.length > 0 || output.twin) return undefined;
  const { attributes, blocks } = output.block;
  const isPlain = blocks.length === 0 && attributes.every(({ name }) => name === "value" || name === "description");
  const text = output.value.file.slice(output.value.node);
  const isOrdinary = ({ reference }: Read): boolean => reference.holder.kind !== "data" && !isDependency(reference);
  return isPlain && /^[\w-]+(\.[\w-]+){2,}$/.test(text) && reads.every(isOrdinary) ? text : undefined;
}

/** The variable of an existing call that already takes this value, unchanged. */
export function passedAs(call: Declaration, crossing: Crossing): string | undefined {
  const callee = call.module.project.calls.calleeOf(call);
  const plain = (text: string): string => text.replace(/\s/g, "");
  const argument = call.block.attributes.find(({ name, value }) => {
    const variable = callee?.declaration(`var.${name}`);
    if (!variable || call.file.slice(value) !== valueText(crossing)) return false;
    if (["sensitive", "ephemeral", "nullable"].some((flag) => variable.argument(flag))) return false;
    const type = variable.argument("type");
    const isSameType = !type || ["any", plain(variableType(crossing))].includes(plain(type.file.slice(type.node)));
    return isSameType && referencesIn(variable).every(({ address }) => address === variable.address);
  });
  return argument && `var.${argument.name}`;
}
