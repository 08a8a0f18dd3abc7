import path from "node:path";
import { attributeOf } from "../../hcl/access.ts";
import { leniently } from "../../hcl/source-error.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { mayLeadTo, sourcePatterns } from "../config/source-patterns.ts";
import { isConfigFile, isUnitFile } from "../repository/file-kinds.ts";
import { isOtherHclFile } from "../repository/inventory.ts";
import { UnitReader } from "../terragrunt/reader.ts";
import { unitsIn, unitsOf, unitThatMayRun } from "../terragrunt/units.ts";
import { isEvidentRoot, whyPublished } from "./usage.ts";

/** Why a module may have callers that tfmod cannot give moves to, as a clause, and what would bring them into sight. */
interface UnseenCallers {
  why: string;
  nextStep: string;
}

/** The blocks whose `source` deploys a folder: in Terraform Stacks, in a Terragrunt stack, and in Terragrunt's `--config`. */
const DEPLOYING_BLOCKS = ["component", "unit", "terraform"];

interface WrittenSource {
  file: string;
  pattern: string;
}

const otherSourcesByProject = new WeakMap<Project, WrittenSource[]>();

/** The sources in `.hcl` files that are neither a unit's nor included by one. */
function otherSources(project: Project): WrittenSource[] {
  const sourcesIn = (file: string): WrittenSource[] => {
    const config = new UnitReader(project, path.dirname(file)).open(file);
    if (!config?.file.text.includes("source")) return [];
    return DEPLOYING_BLOCKS.flatMap((type) => config.blocks(type))
      .flatMap((block) => attributeOf(block, "source") ?? [])
      .flatMap(({ value }) => sourcePatterns(value, config))
      .map((pattern) => ({ file, pattern }));
  };
  return otherSourcesByProject.getOrInsertComputed(project, () =>
    project.inventory.hclFiles
      .filter((file) => !isUnitFile(path.basename(file)) && !unitsIn(project).included.has(file))
      .flatMap((file) => leniently(() => sourcesIn(file)) ?? []),
  );
}

function inOtherTool(module: Module): UnseenCallers | undefined {
  const { project } = module;
  const folders = new Set([module.dir, ...unitsOf(module).map(({ dir }) => dir)]);
  const stack = otherSources(project).find(({ file, pattern }) =>
    [...folders].some((folder) => mayLeadTo(pattern, path.dirname(file), folder)),
  );
  if (stack) {
    const why = `${project.repository.relative(stack.file)} deploys it, with inputs that tfmod does not read`;
    return { why, nextStep: "Write that deployment's moves by hand." };
  }
  const unit = unitThatMayRun(module);
  if (!unit) return undefined;
  const mayRun = `${project.repository.relative(unit.file)} may run it`;
  return unit.syntaxError
    ? { why: `${mayRun}, and does not parse (${unit.syntaxError})`, nextStep: "Correct that file." }
    : {
        why: `${mayRun}, and its source is not known`,
        nextStep: "Give that unit a source that the code alone decides.",
      };
}

function inUnfollowedCall(module: Module): UnseenCallers | undefined {
  const { calls, repository } = module.project;
  const call = calls.unfollowedCallOf(module);
  return (
    call && {
      why: `${call.address} in ${repository.relative(call.file.path)} may call it, by a source that is absolute or holds a variable`,
      nextStep: "Write that source as a relative path.",
    }
  );
}

const absentCode = new WeakMap<object, [file: string, text: string][]>();

/** Files outside a sparse checkout are searched in git's index, for the module's name or a way up to it. */
function outsideCheckout({ project: { repository }, dir }: Module): UnseenCallers | undefined {
  const texts = absentCode.getOrInsertComputed(repository, () => {
    const isCode = (name: string): boolean => isConfigFile(name) || isOtherHclFile(name);
    const files = repository.index.absent.filter((file) => isCode(path.basename(file)));
    return repository.stagedTexts(files).map((text, at): [string, string] => [files[at] as string, text]);
  });
  const mayUse = ([file, text]: [string, string]): boolean =>
    (isUnitFile(path.basename(file)) && text.includes("include")) ||
    [...text.matchAll(/\bsource"?\s*[=:]\s*(?:"([^"\n$]*)"|(.*))/g)].some(([, plain, other = ""]) =>
      plain === undefined
        ? /^\s*"?(\$\{)?(var|local)\.|\$\{[^}]*\}"/.test(other) || other.includes(path.basename(dir))
        : path.resolve(path.dirname(file), plain) === dir || plain.includes(`/${path.basename(dir)}`),
    );
  const [file] = texts.find(mayUse) ?? [];
  if (file === undefined) return undefined;
  return {
    why: `${repository.relative(file)} may call it, and lies outside the sparse checkout`,
    nextStep: "Run git sparse-checkout disable, or add that folder to the checkout.",
  };
}

function inAbsentSubmodule(module: Module): UnseenCallers | undefined {
  const { repository } = module.project;
  const [submodule] = repository.index.absentSubmodules;
  if (submodule === undefined || isEvidentRoot(module)) return undefined;
  return {
    why: `the submodule ${repository.relative(submodule)} may call it, and is not checked out`,
    nextStep: "Run git submodule update --init.",
  };
}

const found = new WeakMap<Module, UnseenCallers | undefined>();

/** A sign that `callersOf` and `unitsOf` miss something here that deploys a module. See also `whyPublished`. */
export function unseenCallersOf(module: Module): UnseenCallers | undefined {
  return found.getOrInsertComputed(
    module,
    () => inUnfollowedCall(module) ?? inOtherTool(module) ?? outsideCheckout(module) ?? inAbsentSubmodule(module),
  );
}

/** Why a module's callers may be incomplete, as a clause: it is published, or something out of sight may use it. */
export function whyCallersIncomplete(module: Module): string | undefined {
  return whyPublished(module) ?? unseenCallersOf(module)?.why;
}
