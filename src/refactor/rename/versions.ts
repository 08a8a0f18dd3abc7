import type { Module } from "../../terraform/config/module.ts";
import { requiredVersions } from "../../terraform/config/settings.ts";
import { allowsAtLeast } from "../../terraform/config/versions.ts";
import { withCallers } from "./callers.ts";

/** The file, in a module or a caller, whose `required_version` rules out a release and all after it. */
export function constraintRulingOut(module: Module, version: string): string | undefined {
  const constraints = [...withCallers(module)].flatMap(requiredVersions);
  const old = constraints.find(({ constraint }) => !allowsAtLeast(constraint, version));
  return old && module.project.repository.relative(old.block.file.path);
}
