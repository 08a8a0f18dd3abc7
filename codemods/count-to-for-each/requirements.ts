import type { Range } from "../../src/hcl/syntax.ts";
import { isPublished } from "../../src/refactor/keys/deferral/published.ts";
import { type Refusal, refuse } from "../../src/refactor/refusal.ts";
import { placeIn } from "../../src/refactor/wording.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import type { Module } from "../../src/terraform/config/module.ts";
import type { Project } from "../../src/terraform/config/project.ts";
import { whyLegacy } from "../../src/terraform/config/removed-syntax.ts";
import { constraintAllowingOlder, constraintRulingOut } from "../../src/terraform/config/settings.ts";
import { addressesFromCallers, pathsTo } from "../../src/terraform/deployments/callers.ts";
import { isTestFile } from "../../src/terraform/repository/file-kinds.ts";
import { unitCodeMentioning } from "../../src/terraform/terragrunt/unit-code.ts";

/** Whether a conversion can do without `moved` blocks and a guard, as a published module's does with `--defer-moves`. */
export function mayGoWithoutMoves({ kind, module }: Declaration): boolean {
  return (
    kind === "data" || (!!module.project.options.deferMoves && pathsTo(module).every(({ top }) => isPublished(top)))
  );
}

function neededVersion({ kind }: Declaration, hasMoves: boolean): [version: string, feature: string] {
  if (hasMoves) return ["1.1.0", "moved blocks"];
  return kind === "data" ? ["0.12.6", "for_each"] : ["0.13.0", "for_each on every kind of block"];
}

const addressingByModule = new WeakMap<Module, Set<Module>>();

function modulesAddressing(block: Declaration): Set<Module> {
  return addressingByModule.getOrInsertComputed(
    block.module,
    () => new Set(addressesFromCallers(block).map(({ module }) => module)),
  );
}

export function versionRefusal(block: Declaration, hasMoves: boolean): Refusal | undefined {
  const [version, feature] = neededVersion(block, hasMoves);
  const modules = modulesAddressing(block);
  const old = constraintRulingOut(modules, version);
  if (old) {
    const why = `required_version in ${old} rules out ${version}, the first release with ${feature}`;
    return refuse("old-terraform", why, `Upgrade to ${version} or later and raise required_version.`);
  }
  const legacy = hasMoves ? modules.values().map(whyLegacy).find(Boolean) : undefined;
  return legacy
    ? refuse(
        "old-terraform",
        `${legacy}, and moved blocks need 1.1`,
        "Upgrade the code to Terraform 1.1 or later first.",
      )
    : undefined;
}

export function versionNote(block: Declaration): string | undefined {
  const [version, feature] = neededVersion(block, block.kind !== "data");
  const loose = constraintAllowingOlder(modulesAddressing(block), version);
  return loose && `required_version in ${loose} also allows releases before ${version}, which have no ${feature}.`;
}

/** Why a block or a local cannot be edited where it stands. `role` says what it is to the conversion. */
export function editRefusal(
  project: Project,
  written: Declaration,
  role: string,
  at: Range = written.range,
): Refusal | undefined {
  const { file, module } = written;
  const kind =
    project.whyReadOnly(file.path) ?? (module.isHidden(file) ? "a file that OpenTofu does not read" : undefined);
  if (kind === undefined) return undefined;
  const where = placeIn({ project }, file, at);
  if (kind.endsWith("UTF-8"))
    return refuse("unrewritable-file", `${role} in ${kind}, ${where}`, "Save that file as UTF-8.");
  const nextStep = isTestFile(file.path)
    ? "Have the test read an output instead, or convert the block and the test by hand."
    : "Move that code to a .tf file of the module's own, or convert this block by hand.";
  return refuse("unrewritable-file", `${role} in ${kind}, ${where}`, nextStep);
}

/** Why a block or a local cannot be rewritten. `subject` starts the clause that says so. */
export function blockRefusal(block: Declaration, subject = "it is"): Refusal | undefined {
  if (block.overrides.length > 0 || block.twin) {
    const other = block.module.project.repository.relative((block.twin ?? block.overrides[0] ?? block).file.path);
    return refuse(
      "overridden-block",
      `${subject} also defined in ${other}`,
      "Merge the definitions, or convert both by hand.",
    );
  }
  const added = unitCodeMentioning(block);
  if (added !== undefined) {
    return refuse(
      "unrewritable-file",
      `${subject} named in code that Terragrunt adds from ${block.module.project.repository.relative(added)}`,
      "Move that code into the module, or convert this block by hand.",
    );
  }
  return editRefusal(block.module.project, block, subject);
}
