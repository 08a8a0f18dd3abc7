import path from "node:path";
import { containsSensitive, firstUnknown } from "../../evaluate/inspect.ts";
import type { Unknown, Value } from "../../evaluate/value.ts";
import { attributeOf } from "../../hcl/access.ts";
import { ErrorLog } from "../../hcl/error-log.ts";
import { leniently } from "../../hcl/source-error.ts";
import { type Deployment, type VariableFlag, workingDirOf } from "../config/inputs.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { sourcePatterns, UNKNOWN_PART } from "../config/source-patterns.ts";
import { autoVarFiles } from "../repository/file-kinds.ts";
import { type TerragruntConfig, unseen } from "./config.ts";
import { type ExtraArguments, extraArgumentsOf } from "./extra-arguments.ts";
import { allInputs, inputOf } from "./inputs.ts";
import { UnitReader } from "./reader.ts";

interface UnitInput {
  value: Value;
  /** The value may hold a secret: text from the environment, from a file that git ignores, or from SOPS. */
  isPrivate: boolean;
}

/** A folder with a `terragrunt.hcl`: one deployment of the module that its `source` names, or of its own files. */
export class Unit {
  readonly dir: string;
  /** As anyone who has the repository sees it. Not set where the file is missing. */
  readonly config: TerragruntConfig | undefined;
  private readonly reader: UnitReader;
  private knownSources?: string[];
  private knownArguments?: ExtraArguments;

  constructor(
    readonly project: Project,
    /** The path of its `terragrunt.hcl`. */
    readonly file: string,
  ) {
    this.dir = path.dirname(file);
    this.reader = new UnitReader(project, this.dir, project.repository.isIgnored(file));
    this.config = this.reader.open(file);
  }

  get name(): string {
    return this.project.repository.relative(this.dir);
  }

  /** The unit's own `.tf` files, which Terragrunt copies into the module. They take the unit's moves. */
  get folder(): Module {
    return this.project.module(this.dir);
  }

  /** The files that the unit includes. */
  get includedFiles(): string[] {
    return leniently(() => this.config?.includes.flatMap(({ config }) => config?.file.path ?? [])) ?? [];
  }

  /** The patterns of what its `source` may be. With no source, the unit runs its own folder. */
  get sources(): string[] {
    return (this.knownSources ??= leniently(() => this.readSources()) ?? this.guessSources());
  }

  private readSources(): string[] | undefined {
    for (const layer of this.config?.layers ?? [undefined]) {
      if (!layer) return undefined;
      const [source] = layer.blocks("terraform").flatMap((block) => attributeOf(block, "source") ?? []);
      // Terragrunt takes `modules/a` as a path.
      const asPath = (pattern: string): string => (/^[\w-]+(\/|$)/.test(pattern) ? `./${pattern}` : pattern);
      if (source) return sourcePatterns(source.value, layer).map(asPath);
    }
    return ["."];
  }

  /** For a unit that cannot be read whole: the end of each source in its text, or any source that an include may give. */
  private guessSources(): string[] {
    const text = this.project.files.readLoosely(this.file);
    const written = [...text.matchAll(/\bsource"?\s*[=:]\s*("(?:[^"\n$]|\$\{[^}\n]*\})*"|\S)/g)];
    const patterns = written.map(([, source = ""]) => UNKNOWN_PART + source.slice(1, -1).replace(/.*\}|\?.*/g, ""));
    if (patterns.length > 0) return patterns;
    const isModule = leniently(() => ["variable", "module"].some((kind) => this.folder.blocksOfKind(kind).length > 0));
    return isModule || !text.includes("include") ? ["."] : [UNKNOWN_PART];
  }

  private extraArguments(root: Module): ExtraArguments {
    const isOwn = (file: string): boolean => !file.startsWith("..") && this.reader.exists(path.resolve(this.dir, file));
    const resolve = (file: string): string => path.resolve(isOwn(file) ? this.dir : root.dir, file);
    this.knownArguments ??= leniently(() => this.config && extraArgumentsOf(this.config, resolve));
    return (this.knownArguments ??= { flags: [this.unreadable], env: new Map() });
  }

  /** What is wrong with the unit's own file, if it does not parse. */
  get syntaxError(): string | undefined {
    const errors = new ErrorLog();
    errors.attempt(() => this.project.file(this.file)?.body);
    const [error] = errors.all;
    return error && (error.position ? `line ${error.position.line}: ` : "") + error.message;
  }

  private get unreadable(): Unknown {
    const { syntaxError } = this;
    const why = syntaxError ? `it does not parse (${syntaxError})` : "tfmod cannot read it";
    return unseen(this.project.repository.relative(this.file), why);
  }

  /** The var files that load by themselves, the unit's over the module's, and then its `extra_arguments`. Weakest first. */
  flags(root: Module): (VariableFlag | Unknown)[] {
    const namesIn = (dir: string): string[] => this.project.files.list(dir).files;
    const names = autoVarFiles([...new Set([...namesIn(root.dir), ...namesIn(this.dir)])].sort());
    const own = names.map((name) => ({
      file: path.join(namesIn(this.dir).includes(name) ? this.dir : root.dir, name),
    }));
    return [...own, ...this.extraArguments(root).flags];
  }

  /** What the unit puts in `TF_VAR_name`, from `env_vars` or from `inputs`. */
  input(root: Module, name: string): UnitInput | undefined {
    const read = (config: TerragruntConfig | undefined): { value?: Value } | undefined =>
      config && leniently(() => ({ value: inputOf(config, name) }));
    const value =
      this.extraArguments(root).env.get(`TF_VAR_${name}`) ?? (read(this.config) ?? { value: this.unreadable }).value;
    if (!value) return undefined;
    if (!firstUnknown(value)) return { value, isPrivate: this.project.repository.isIgnored(this.file) };
    const reader = new UnitReader(this.project, this.dir, true);
    const privately = read(reader.open(this.file))?.value ?? value;
    const isPrivate = reader.hasReadPrivate && !reader.isCommitted(privately);
    return { value: privately, isPrivate: isPrivate || containsSensitive(privately) };
  }

  /** The files, and the folders of `fileset`, from which the unit's inputs come. */
  inputFiles(root: Module): string[] {
    leniently(() => this.config?.layers.forEach((layer) => layer && allInputs(layer)));
    return [...this.reader.filesRead, ...this.flags(root).flatMap((flag) => ("file" in flag ? flag.file : []))];
  }
}

const unitsByProject = new WeakMap<Project, Map<string, Unit>>();

export function unitAt(project: Project, file: string): Unit {
  const units = unitsByProject.getOrInsertComputed(project, () => new Map());
  return units.getOrInsertComputed(file, () => new Unit(project, file));
}

/** The module whose folder takes the moves and the guard that are right for one deployment's root. */
export function movesHomeOf(project: Project, deployment: Deployment): Module {
  return project.module(workingDirOf(deployment));
}
