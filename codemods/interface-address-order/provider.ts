import path from "node:path";
import { attributeOf, entryOf, literalOf } from "../../src/hcl/access.ts";
import type { Expression } from "../../src/hcl/syntax.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { ModulePath } from "../../src/terraform/config/module-path.ts";
import type { Module } from "../../src/terraform/config/module.ts";
import { allowsAtLeast } from "../../src/terraform/config/versions.ts";
import { modulesOver } from "../shared/terraform-data.ts";

const ORDERED_LISTS = "3.74.0";

function written(module: Module): (Expression | undefined)[] {
  const required = module
    .blocksOfKind("terraform")
    .flatMap(({ block }) => block.blocks.filter(({ type }) => type === "required_providers"))
    .map((block) => attributeOf(block, "aws")?.value)
    .map((entry) => (entry?.kind === "object" ? entryOf(entry, "version") : entry));
  const configured = module.blocksOfKind("provider").filter(({ name }) => name === "aws");
  return [...required, ...configured.map((provider) => provider.argument("version")?.node)];
}

function locked(root: Module): (Expression | undefined)[] {
  const blocks = root.project.file(path.join(root.dir, ".terraform.lock.hcl"))?.body.blocks ?? [];
  return blocks
    .filter(({ labels }) => labels[0]?.endsWith("/hashicorp/aws"))
    .map((block) => attributeOf(block, "version")?.value);
}

/** Why the AWS provider that a module runs with has no ordered lists, going by constraints and the lock file. */
export function whyTooOld(at: ModulePath): Refusal | undefined {
  const versions = [...modulesOver(at).flatMap(written), ...locked(at.top)].map(literalOf);
  if (versions.every((version) => typeof version !== "string" || allowsAtLeast(version, ORDERED_LISTS)))
    return undefined;
  return {
    reason: "provider-version",
    nextStep: "Upgrade the AWS provider to 3.74 or later and apply, then run tfmod again.",
  };
}
