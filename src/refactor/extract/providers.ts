import { quote } from "../../hcl/quote.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { requiredVersions } from "../../terraform/config/settings.ts";
import { isUsedByTerragrunt } from "../../terraform/deployments/usage.ts";
import {
  BUILT_IN_PROVIDER,
  configurationOf,
  passedProviders,
  providerLocalName,
  providerNamesIn,
  type ProviderRequirement,
  providerRequirements,
  providerSource,
  requirementText,
  settingsBlocks,
} from "../boundary/providers.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { hasPlainSchema } from "../boundary/static-type.ts";
import { blockText, layOut } from "../boundary/text.ts";
import type { Destination } from "./destination.ts";

/** The providers that some blocks use. */
export interface ProviderUse {
  /** Such as `aws` and `aws.east`. */
  configurations: string[];
  requirements: ProviderRequirement[];
}

/** A child module states a minimum and leaves the pin to the root, so that one edit still upgrades both. */
function minimumOf(constraint: string | undefined): string | undefined {
  const terms = (constraint ?? "").split(",").map((term) => /^\s*(~>|>=|>|=)?\s*v?(\d+(?:\.\d+){0,2})\s*$/.exec(term));
  const [, operator, version] = terms.find((term) => term !== null) ?? [];
  return version && `${operator === ">" ? ">" : ">="} ${version}`;
}

/** A call with no `providers` inherits the default configurations of whatever it uses. */
function configurationsOfCall(call: Declaration): string[] {
  const passed = passedProviders(call);
  if (passed.size > 0) return [...passed.values()];
  const callee = call.module.project.calls.calleeOf(call);
  const required = [...providerRequirements(call.module).keys()];
  if (!callee) return required;
  const inside = ["resource", "data", "module"].flatMap((kind) => callee.declarations(kind)).flatMap(configurationsOf);
  const sources = new Set(inside.map((name) => providerSource(callee, providerLocalName(name))));
  return required.filter((name) => sources.has(providerSource(call.module, name)));
}

function configurationsOf(block: Declaration): string[] {
  if (block.kind === "module") return configurationsOfCall(block);
  return block.type ? [configurationOf(block)] : [];
}

export function providerUse(module: Module, members: readonly Declaration[]): ProviderUse {
  const declared = providerRequirements(module);
  const configurations = [...new Set(members.flatMap(configurationsOf))].filter((name) => name !== BUILT_IN_PROVIDER);
  const called = members.flatMap(({ text }) => Array.from(text.matchAll(/provider::([\w-]+)::/g), ([, name]) => name!));
  const names = new Set([...configurations.map(providerLocalName), ...called.filter((name) => declared.has(name))]);
  const unseen = members.find(
    (block) =>
      block.type &&
      !hasPlainSchema(block) &&
      configurationsOf(block).some((name) => names.has(name) && !declared.has(name)),
  );
  if (unseen && isUsedByTerragrunt(module)) {
    const why = `Terragrunt may generate the requirement for the provider of ${unseen.address}, which the new module needs too.`;
    throw new RefusalError("cannot-cross", why, `Declare it in the required_providers of ${module.name}.`);
  }
  const requirements = [...names].sort().map((name) => ({
    name,
    source: declared.get(name)?.source ?? providerSource(module, name),
    version: minimumOf(declared.get(name)?.version),
    aliases: configurations.filter((one) => one.startsWith(`${name}.`)).sort(),
  }));
  return { configurations: configurations.sort(), requirements };
}

/** The `terraform` block of a new module. */
export function versionsBlock(module: Module, { requirements }: ProviderUse): string {
  const [minimum = ">= 1.1"] = requiredVersions(module).flatMap(({ constraint }) => minimumOf(constraint) ?? []);
  const meta = settingsBlocks(module, "provider_meta")
    .filter(({ file, block }) => !file.isJson && requirements.some(({ name }) => name === block.labels[0]))
    .map(({ file, block }) => [file.slice(block)]);
  const providers = requirements.length > 0 ? [blockText("required_providers", requirements.map(requirementText))] : [];
  return layOut(blockText("terraform", [`required_version = ${quote(minimum)}`], providers, ...meta));
}

/** The configurations that an existing call must also pass. Each name must mean the same on both sides. */
export function providersToAdd({ module: callee, call }: Required<Destination>, use: ProviderUse): string[] {
  const [passed, declared] = [passedProviders(call), providerRequirements(callee)];
  const clash =
    use.configurations.find((name) => (passed.get(name) ?? name) !== name) ??
    use.requirements.find(
      ({ name }) =>
        providerSource(callee, name) !== providerSource(call.module, name) && providerNamesIn(callee).includes(name),
    )?.name;
  if (clash !== undefined) {
    const why = `${clash} means another provider inside ${call.address} than outside it.`;
    throw new RefusalError("unfit-module", why, "Extract into a new module.");
  }
  const missing = use.configurations.filter((name) => !passed.has(name));
  const isExplicit = passed.size > 0 || missing.some((name) => name.includes("."));
  const inherited = passed.size > 0 ? [] : [...declared.keys()].filter((name) => name !== BUILT_IN_PROVIDER);
  return isExplicit ? [...new Set([...inherited, ...missing])].sort() : [];
}
