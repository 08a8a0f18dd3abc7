import { attributeOf, literalOf } from "../../hcl/access.ts";
import type { Block } from "../../hcl/syntax.ts";
import { isOverrideFile } from "../repository/file-kinds.ts";
import type { Declaration } from "./declaration.ts";
import type { Module } from "./module.ts";
import { allowsAtLeast, allowsBelow } from "./versions.ts";

/** The arguments that say which state a backend holds. Without them, the rest comes with `init`. */
const STATE_LOCATION: Record<string, string[]> = {
  s3: ["bucket", "key"],
  local: [],
  gcs: ["bucket", "prefix"],
  azurerm: ["storage_account_name", "container_name", "key"],
  consul: ["path"],
  http: ["address"],
  kubernetes: ["secret_suffix"],
  oss: ["bucket"],
  cos: ["bucket"],
  oci: ["bucket"],
};

/** The `backend` or `cloud` block. One in an override file replaces the others. */
export function backendOf(module: Module): Block | undefined {
  const written = module.blocksOfKind("terraform");
  const isOverride = ({ file }: Declaration): boolean => isOverrideFile(file.path);
  return [...written.filter((block) => !isOverride(block)), ...written.filter(isOverride)]
    .flatMap(({ block }) => block.blocks)
    .findLast(({ type }) => type === "backend" || type === "cloud");
}

/** Whether the code alone says where a root's states are. Otherwise each `terraform init` may lead to other states. */
export function hasCompleteBackend(module: Module): boolean {
  const backend = backendOf(module);
  if (!backend) return true;
  const { repository } = module.project;
  const holder = module.blocksOfKind("terraform").find(({ block }) => block.blocks.includes(backend));
  if (holder && repository.isPrivateCode(holder.file.path)) return false;
  const [kind = ""] = backend.labels;
  const isWritten = (name: string): boolean => (literalOf(attributeOf(backend, name)?.value) ?? "") !== "";
  const hasSettingsFile = module.project.files.list(module.dir).files.some((name) => name.endsWith(".tfbackend"));
  return !hasSettingsFile && backend.attributes.length > 0 && STATE_LOCATION[kind]?.every(isWritten) === true;
}

/** A module's `required_version` constraints, each with its block. The last override file that has any replaces the others. */
export function requiredVersions(module: Module): { constraint: string; block: Declaration }[] {
  const all = module.blocksOfKind("terraform").flatMap((block) => {
    const constraint = literalOf(block.argument("required_version")?.node);
    return typeof constraint === "string" ? [{ constraint, block }] : [];
  });
  const override = all.findLast(({ block }) => isOverrideFile(block.file.path))?.block.file;
  return override ? all.filter(({ block }) => block.file === override) : all;
}

function fileOf({ module, file }: Declaration): string {
  return module.project.repository.relative(file.path);
}

/** The first file, in some modules, whose `required_version` rules out a release and all after it. */
export function constraintRulingOut(modules: Iterable<Module>, version: string): string | undefined {
  const old = [...modules].flatMap(requiredVersions).find(({ constraint }) => !allowsAtLeast(constraint, version));
  return old && fileOf(old.block);
}

/** The first file with a `required_version` in some modules, if every constraint there allows an earlier release. */
export function constraintAllowingOlder(modules: Iterable<Module>, version: string): string | undefined {
  const all = [...modules].flatMap(requiredVersions);
  return all[0] && all.every(({ constraint }) => allowsBelow(constraint, version)) ? fileOf(all[0].block) : undefined;
}
