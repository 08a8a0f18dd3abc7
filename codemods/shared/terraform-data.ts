import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import type { ModulePath } from "../../src/terraform/config/module-path.ts";
import type { Module } from "../../src/terraform/config/module.ts";
import { whyLegacy } from "../../src/terraform/config/removed-syntax.ts";
import { constraintAllowingOlder, constraintRulingOut } from "../../src/terraform/config/settings.ts";

const TERRAFORM_DATA = "1.4.0";

/** The modules on a path, from the top down. */
export function modulesOver(path: ModulePath): Module[] {
  return [...path.calls.map(({ module }) => module), path.module];
}

export function whyNoTerraformData(path: ModulePath): Refusal | undefined {
  const legacy = modulesOver(path).map(whyLegacy).find(Boolean);
  if (!legacy && !constraintRulingOut(modulesOver(path), TERRAFORM_DATA)) return undefined;
  const step = legacy ? `Upgrade the code first: ${legacy}.` : "Raise required_version, then run tfmod again.";
  return {
    reason: "old-terraform",
    nextStep: `The fix is a terraform_data resource, which needs Terraform 1.4. ${step}`,
  };
}

export function versionNotes(path: ModulePath): string[] {
  const allowsOlder = constraintAllowingOlder(modulesOver(path), TERRAFORM_DATA);
  return allowsOlder ? ["terraform_data needs Terraform 1.4, and required_version allows older versions."] : [];
}

/** A name for a new `terraform_data` beside a block, which neither the module nor an earlier fix of this run has. */
export function freeName(wanted: string, beside: Declaration, taken: Set<string>): string {
  for (let attempt = 0; ; attempt++) {
    const name = [wanted, attempt > 0 && beside.name, attempt > 1 && attempt].filter(Boolean).join("_");
    const id = `${beside.module.dir}/${name}`;
    if (taken.has(id) || beside.module.declaration(`terraform_data.${name}`)) continue;
    taken.add(id);
    return name;
  }
}
