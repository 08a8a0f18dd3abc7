import path from "node:path";
import { toText } from "../../evaluate/convert.ts";
import { blockedByAny } from "../../evaluate/inspect.ts";
import { failure, markSensitive, string, tuple, type Value } from "../../evaluate/value.ts";
import { isInside } from "../repository/files.ts";
import { type TerragruntConfig, unitFileIn, unseen } from "./config.ts";
import type { UnitReader } from "./reader.ts";

type TerragruntFunction = (args: string[], config: TerragruntConfig, reader: UnitReader) => Value;

function slashed(file: string): Value {
  return string(file.replaceAll(path.sep, "/") || ".");
}

/** A path worked out from the folder of an included file: the file that holds the call, or the include that is named. */
function fromInclude(work: (includeDir: string, dir: string) => string): TerragruntFunction {
  return ([name], config) => {
    const { includes, includer, dir } = config;
    if (includer || includes.length === 0) return slashed(work(config.ownDir, dir));
    const included = (includes.length === 1 ? includes[0] : includes.find((one) => one.name === name))?.config;
    return included ? slashed(work(included.ownDir, dir)) : unseen("an include", "its path is not known");
  };
}

const findInParentFolders: TerragruntFunction = ([name, fallback], { dir }, reader) => {
  const { root } = reader.project.repository;
  for (let folder = dir; folder !== root && isInside(root, folder);) {
    folder = path.dirname(folder);
    const file = name ? path.join(folder, name) : unitFileIn(reader.project, folder);
    if (file && reader.exists(file)) return slashed(file);
  }
  return fallback === undefined ? failure("find_in_parent_folders(): no such file") : string(fallback);
};

const FUNCTIONS: Record<string, TerragruntFunction> = {
  find_in_parent_folders: findInParentFolders,
  path_relative_to_include: fromInclude((includeDir, dir) => path.relative(includeDir, dir)),
  path_relative_from_include: fromInclude((includeDir, dir) => path.relative(dir, includeDir)),
  get_parent_terragrunt_dir: fromInclude((includeDir) => includeDir),
  get_terragrunt_dir: (_, { dir }) => slashed(dir),
  get_original_terragrunt_dir: (_, __, reader) => slashed(reader.originalDir()),
  get_repo_root: (_, __, { project }) => slashed(project.repository.root),
  get_path_to_repo_root: (_, { dir }, { project }) => slashed(path.relative(dir, project.repository.root)),
  get_path_from_repo_root: (_, { dir }, { project }) => slashed(path.relative(project.repository.root, dir)),
  get_env: ([name = ""], _, reader) => reader.environmentVariable(name),
  read_tfvars_file: ([file = ""], { dir }, reader) => reader.varFileAsJson(path.resolve(dir, file)),
  mark_as_read: ([file = ""]) => string(file),
  get_terraform_commands_that_need_vars: () =>
    tuple(["apply", "console", "destroy", "import", "plan", "push", "refresh"].map(string)),
};

/** Terragrunt's own functions. Those that run a program or call a cloud are unknown. */
export function callFunction(
  name: string,
  args: readonly Value[],
  config: TerragruntConfig,
  reader: UnitReader,
): Value {
  const unrun = unseen(`${name}()`, "tfmod runs nothing that Terragrunt would");
  if (name === "sops_decrypt_file") return markSensitive(unrun);
  // The second argument of these is a default, which can be of any type.
  const read = name === "read_terragrunt_config" || name === "get_env" ? args.slice(0, 1) : args;
  const texts = read.flatMap((argument) => toText(argument) ?? []);
  if (texts.length < read.length) return blockedByAny(read) ?? unrun;
  if (name === "read_terragrunt_config") return reader.readConfig(path.resolve(config.dir, texts[0] ?? ""), args[1]);
  return Object.hasOwn(FUNCTIONS, name) ? (FUNCTIONS[name] as TerragruntFunction)(texts, config, reader) : unrun;
}
