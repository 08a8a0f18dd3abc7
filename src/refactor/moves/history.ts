import { HclFile } from "../../hcl/file.ts";
import { leniently } from "../../hcl/source-error.ts";
import { Declaration, hasState } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { backendOf } from "../../terraform/config/settings.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { isOverrideFile } from "../../terraform/repository/file-kinds.ts";
import { unitsOf } from "../../terraform/terragrunt/units.ts";

/** A module's resources and calls as each commit had them, by address. A version of a file that does not parse has none. */
export function committedBlocks(module: Module): Map<string, Declaration[]> {
  // Most commits leave most blocks alone.
  const byText = new Map<string, Declaration>();
  for (const [path, text] of module.project.repository.committedVersions(module.dir)) {
    if (!/resource|module/.test(text)) continue;
    const file = new HclFile(path, text);
    for (const outline of leniently(() => file.outline) ?? []) {
      const block = new Declaration(module, file, outline);
      // An override without `count` does not say that the resource has none.
      const isSilent = isOverrideFile(path) && !leniently(() => block.argument("count"));
      if (hasState(block) && !isSilent) byText.set(`${block.address} ${block.text}`, block);
    }
  }
  return Map.groupBy(byText.values(), ({ address }) => address);
}

/** Why a deployment may have applied a version of a module that tfmod cannot read, as a clause. */
export function whyHistoryIsHidden(module: Module): string | undefined {
  const { repository } = module.project;
  if (repository.isGit) {
    return repository.hasWholeHistory(module.dir) ? undefined : "this clone has only a part of the history";
  }
  // A root with no backend and no state beside it has never been applied.
  const hasUnseenState = pathsTo(module).some(
    ({ top }) => (backendOf(top) ?? unitsOf(top)[0]) && !deploymentsIn(module.project).hasState(top),
  );
  return hasUnseenState ? "there is neither a history nor a state" : undefined;
}
