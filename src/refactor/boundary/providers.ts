import path from "node:path";
import { attributeOf, entryOf, literalOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import { quote } from "../../hcl/quote.ts";
import type { Attribute, Block, Expression } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { providerName } from "../../terraform/graph/waits.ts";
import { isOverrideFile } from "../../terraform/repository/file-kinds.ts";
import { unitCodeMentioning } from "../../terraform/terragrunt/unit-code.ts";
import { addArgumentAfter } from "../edits/block-edits.ts";
import { placeIn } from "../wording.ts";
import type { FixBuilder } from "./fix-builder.ts";
import { RefusalError } from "./refusal-error.ts";
import { blockText, layOut } from "./text.ts";

/** An entry of `required_providers`. */
export interface ProviderRequirement {
  name: string;
  source?: string;
  version?: string;
  /** Such as `aws.east`. */
  aliases: string[];
  written?: { file: HclFile; attribute: Attribute };
}

export const BUILT_IN_PROVIDER = "terraform";

/** `aws` for `aws.east`. */
export function providerLocalName(configuration: string): string {
  return configuration.split(".")[0]!;
}

/** The blocks of a type inside a module's `terraform` blocks. */
export function settingsBlocks(module: Module, type: string): { file: HclFile; block: Block }[] {
  return module
    .blocksOfKind("terraform")
    .filter(({ file }) => !module.isHidden(file))
    .flatMap(({ file, block }) => block.blocks.filter((one) => one.type === type).map((one) => ({ file, block: one })));
}

const requirementsByModule = new WeakMap<Module, Map<string, ProviderRequirement>>();

export function providerRequirements(module: Module): ReadonlyMap<string, ProviderRequirement> {
  return requirementsByModule.getOrInsertComputed(module, () => readRequirements(module));
}

function readRequirements(module: Module): Map<string, ProviderRequirement> {
  const requirements = new Map<string, ProviderRequirement>();
  const blocks = settingsBlocks(module, "required_providers");
  const isOverride = ({ file }: { file: HclFile }): number => Number(isOverrideFile(file.path));
  for (const { file, block } of blocks.sort((a, b) => isOverride(a) - isOverride(b))) {
    for (const attribute of block.attributes) {
      const { name, value } = attribute;
      const aliases = entryOf(value, "configuration_aliases");
      requirements.set(name, {
        name,
        source: literalOf(entryOf(value, "source"))?.toString(),
        version: literalOf(entryOf(value, "version") ?? value)?.toString(),
        aliases: aliases?.kind === "tuple" ? aliases.items.flatMap((item) => providerName(item) ?? []) : [],
        written: { file, attribute },
      });
    }
  }
  return requirements;
}

/** The provider that a local name stands for in a module, in one spelling. */
export function providerSource(module: Module, name: string): string {
  const implied = name === BUILT_IN_PROVIDER ? "terraform.io/builtin/terraform" : `hashicorp/${name}`;
  const source = (providerRequirements(module).get(name)?.source ?? implied).toLowerCase();
  return source.includes("/") ? source.replace(/^registry\.terraform\.io\//, "") : `hashicorp/${source}`;
}

export function requirementText({ name, source, version, aliases }: ProviderRequirement): string {
  return blockText(`${name} =`, [
    ...(source === undefined ? [] : [`source = ${quote(source)}`]),
    ...(version === undefined ? [] : [`version = ${quote(version)}`]),
    ...(aliases.length === 0 ? [] : [`configuration_aliases = [${aliases.join(", ")}]`]),
  ]);
}

/** Adds entries to a module's `required_providers`, of which it can have only one. A new file is named after `like`. */
export function addRequirements(
  fix: FixBuilder,
  module: Module,
  added: readonly ProviderRequirement[],
  like: HclFile,
): void {
  if (added.length === 0) return;
  const entries = added.map(requirementText);
  const [existing] = settingsBlocks(module, "required_providers");
  if (existing?.file.isJson) {
    const why = `The required_providers at ${placeIn(module, existing.file, existing.block)} is JSON, and lacks ${added[0]!.name}.`;
    throw new RefusalError("unrewritable-file", why, "Add that provider there, and run tfmod again.");
  }
  if (existing) return fix.edit(addArgumentAfter(existing.file, existing.block, undefined, layOut(entries.join("\n"))));
  const name = "required_providers";
  const inUnit = unitCodeMentioning({ module, address: name, kind: "terraform", type: undefined, name });
  if (inUnit) {
    const why = `${module.project.repository.relative(inUnit)} adds a required_providers block, and a module can have only one.`;
    throw new RefusalError("unfollowed-use", why, "Move that block into the module, and run tfmod again.");
  }
  const nested = blockText("required_providers", entries);
  const isOrdinary = ({ file }: Declaration): boolean =>
    !isOverrideFile(file.path) && !module.isHidden(file) && !module.project.whyReadOnly(file.path);
  const settings = module.blocksOfKind("terraform").find(isOrdinary);
  if (settings) return fix.edit(addArgumentAfter(settings.file, settings.block, undefined, `\n${layOut(nested)}`));
  const file = path.join(module.dir, `versions${path.extname(like.path)}`);
  fix.additions.push({ path: file, block: layOut(blockText("terraform", [nested])), like });
}

function configurationAt(holder: Declaration, node: Expression): string {
  const name = providerName(node);
  if (name !== undefined) return name;
  const why = `${holder.address} picks one instance of a provider that has for_each.`;
  throw new RefusalError("cannot-cross", why, "Leave that block where it is.");
}

/** The configuration, such as `aws` or `aws.east`, of a resource or a data source. `block` may lie in a `check`. */
export function configurationOf(holder: Declaration, block: Block = holder.block): string {
  const chosen = attributeOf(block, "provider")?.value;
  return chosen ? configurationAt(holder, chosen) : block.labels[0]!.split("_")[0]!;
}

/** A call's `providers`: from the name inside the module to the caller's configuration. */
export function passedProviders(call: Declaration): Map<string, string> {
  const passed = call.argument("providers")?.node;
  const entries = passed?.kind === "object" ? passed.entries : [];
  return new Map(entries.map(({ key, value }) => [configurationAt(call, key), configurationAt(call, value)]));
}

export function providersText(passed: Iterable<readonly [string, string]>): string {
  const entries = Array.from(passed, ([inside, outside]) => `${inside} = ${outside}`);
  return blockText("providers =", entries);
}

/** The local names of the providers that a module declares, or that its resources and data sources use. */
export function providerNamesIn(module: Module): string[] {
  const blocks = [...module.declarations("resource"), ...module.declarations("data")];
  return [...providerRequirements(module).keys(), ...blocks.map((block) => providerLocalName(configurationOf(block)))];
}
