import { attributeOf, literalOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import { quote } from "../../hcl/quote.ts";
import type { Attribute, Block, Expression } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { providerName } from "../../terraform/graph/waits.ts";
import { addArgumentAfter } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import { Refused } from "./refused.ts";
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
export function localNameOf(configuration: string): string {
  return configuration.split(".")[0]!;
}

export function entryOf(object: Expression, name: string): Expression | undefined {
  return object.kind === "object" ? object.entries.find(({ key }) => literalOf(key) === name)?.value : undefined;
}

/** The blocks of a type inside a module's `terraform` blocks. */
export function settingsBlocks(module: Module, type: string): { file: HclFile; block: Block }[] {
  return module
    .blocksOfKind("terraform")
    .filter(({ file }) => !module.isHidden(file))
    .flatMap(({ file, block }) => block.blocks.filter((one) => one.type === type).map((one) => ({ file, block: one })));
}

export function providerRequirements(module: Module): Map<string, ProviderRequirement> {
  const requirements = new Map<string, ProviderRequirement>();
  const blocks = settingsBlocks(module, "required_providers");
  const isOverride = ({ file }: { file: HclFile }): number => Number(/override\.\w+(\.json)?$/.test(file.path));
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

/** Edits for a module's `required_providers`, or else the new block, as a module can have only one. */
export function addRequirements(module: Module, added: readonly ProviderRequirement[]): Edit[] | string {
  if (added.length === 0) return [];
  const entries = added.map(requirementText);
  const [existing] = settingsBlocks(module, "required_providers");
  if (!existing) return layOut(blockText("terraform", [blockText("required_providers", entries)]));
  const { file, block } = existing;
  if (!file.isJson) return addArgumentAfter(file, block, undefined, layOut(entries.join("\n")));
  const why = `required_providers in ${module.name} is JSON, and lacks ${added[0]!.name}.`;
  throw new Refused("unrewritable-file", why, "Add that provider there, and run tfmod again.");
}

function configurationAt(holder: Declaration, node: Expression): string {
  const name = providerName(node);
  if (name !== undefined) return name;
  const why = `${holder.address} picks one instance of a provider that has for_each.`;
  throw new Refused("cannot-cross", why, "Leave that block where it is.");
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
  return blockText(
    "providers =",
    Array.from(passed, ([inside, outside]) => `${inside} = ${outside}`),
  );
}
