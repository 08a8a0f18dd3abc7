import path from "node:path";
import { toText } from "../../evaluate/convert.ts";
import { CONSTANTS_ONLY, evaluate } from "../../evaluate/evaluate.ts";
import {
  type EvaluationScope,
  failure,
  isCollection,
  isMapping,
  membersOf,
  object,
  string,
  type Unknown,
  type Value,
} from "../../evaluate/value.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import { leniently } from "../../hcl/source-error.ts";
import { fileAccess } from "../config/file-access.ts";
import type { Project } from "../config/project.ts";
import { UNIT_FILE } from "../repository/file-kinds.ts";
import { isInside, realPath } from "../repository/files.ts";
import { blocksIn, TerragruntConfig, unitFileIn, unseen } from "./config.ts";
import { callFunction } from "./functions.ts";
import { allInputs } from "./inputs.ts";

/** The parts of a file that tfmod does not evaluate. To leave them out would make `try()` pass over them. */
const UNREAD_PARTS = ["terraform", "remote_state", "generate", "dependency", "dependencies", "feature", "iam_role"];

/** What `read_terragrunt_config` gave, where that is the same for every unit. */
const sharedByProject = new WeakMap<Project, Map<string, { value: Value; files: string[] }>>();

/** One unit's view of the disk and the environment. Nothing is run. */
export class UnitReader {
  /** Every file that the evaluation has asked for so far. */
  readonly filesRead: string[] = [];
  /** The evaluation has read an environment variable, or a file that git ignores. */
  hasReadPrivate = false;
  private readonly contents = new Map<TerragruntConfig, Value>();
  private readonly reading = new Set<string>();
  /** Counts what may differ for another unit or view, so that a result which rests on it is not shared. */
  private ownReads = 0;

  constructor(
    readonly project: Project,
    private readonly unitDir: string,
    /** Whether the environment and the files that git ignores are in sight. */
    private readonly seesPrivate = false,
  ) {}

  originalDir(): string {
    this.ownReads += 1;
    return this.unitDir;
  }

  exists(file: string): boolean {
    const { files, folders } = this.project.files.list(path.dirname(file));
    return [files, folders].some((names) => names.includes(path.basename(file)));
  }

  /** Records that a file is read, and tells why it may not be. */
  private whyHidden(file: string): Unknown | undefined {
    const { repository } = this.project;
    this.filesRead.push(file);
    if (!isInside(repository.root, file)) return unseen("a file", "it lies outside the repository");
    const target = repository.targetOf(file);
    if (!repository.isIgnored(target) || this.readPrivate()) return undefined;
    return unseen(repository.relative(target), "git ignores it");
  }

  /** Records that something private is read, and tells whether it is in sight. */
  private readPrivate(): boolean {
    this.hasReadPrivate = true;
    this.ownReads += 1;
    return this.seesPrivate;
  }

  /** An unset variable is unknown, whatever its default: the pipeline that deploys the unit may set it. */
  environmentVariable(name: string): Value {
    const text = this.project.options.inputs.env[name];
    const hidden = unseen(`get_env("${name}")`, "it comes from the environment");
    return text !== undefined && this.readPrivate() ? string(text) : hidden;
  }

  /** Whether all of a value's text stands in committed files that were read, as when `get_env("ENV")` only picks a list. */
  isCommitted(value: Value): boolean {
    const { repository, files } = this.project;
    const texts = [...new Set(this.filesRead)]
      .map((file) => repository.targetOf(file))
      .filter((file) => !repository.isForeign(file) && !repository.isIgnored(file))
      .map((file) => files.readLoosely(file));
    const isWritten = (text: string | undefined): boolean =>
      text !== undefined && texts.some((whole) => whole.includes(text));
    const check = (part: Value): boolean =>
      isCollection(part)
        ? membersOf(part).every(check) && (!isMapping(part) || [...part.entries.keys()].every(isWritten))
        : part.kind === "null" || isWritten(toText(part));
    return check(value);
  }

  /** The functions and files that an expression in a file can use. */
  scopeFor(config: TerragruntConfig): Omit<EvaluationScope, "lookup"> {
    const { readFile, listFiles } = fileAccess(this.project, config.ownDir);
    return {
      readFile: (file) => this.whyHidden(path.resolve(config.ownDir, file)) ?? readFile(file),
      listFiles: (folder, pattern) => {
        this.filesRead.push(path.resolve(config.ownDir, folder));
        return listFiles(folder, pattern);
      },
      call: (name, args) => callFunction(name, args, config, this),
    };
  }

  /** Nothing for a file that is missing or out of sight. Only a name such as `root.hcl.json` tells JSON from a var file. */
  open(written: string, includer?: TerragruntConfig): TerragruntConfig | undefined {
    const file = this.whyHidden(written) ? undefined : leniently(() => this.project.file(written));
    return file && (!file.isJson || written.endsWith(".hcl.json"))
      ? new TerragruntConfig(this, file, includer)
      : undefined;
  }

  /** A file as `read_terragrunt_config` and an exposed `include` give it. */
  contentsOf(config: TerragruntConfig): Value {
    return this.contents.getOrInsertComputed(config, () =>
      object([
        ...UNREAD_PARTS.map((name) => [name, unseen(name, "tfmod does not read it")] as const),
        ["locals", config.allLocals],
        ["inputs", allInputs(config)],
      ]),
    );
  }

  readConfig(written: string, fallback: Value | undefined): Value {
    const isFolder = this.project.files.list(path.dirname(written)).folders.includes(path.basename(written));
    const file = isFolder ? (unitFileIn(this.project, written) ?? path.join(written, UNIT_FILE)) : written;
    const hidden = this.whyHidden(file);
    if (hidden) return hidden;
    if (!this.exists(file)) return fallback ?? failure("read_terragrunt_config(): no such file");
    const shared = sharedByProject.getOrInsertComputed(this.project, () => new Map());
    const known = shared.get(file);
    this.filesRead.push(...(known?.files ?? []));
    if (known) return known.value;

    const [start, asked] = [this.filesRead.length, this.ownReads];
    const config = this.reading.has(file) ? undefined : this.open(file);
    this.reading.add(file);
    const value = config && leniently(() => this.contentsOf(config));
    if (config) this.reading.delete(file);
    if (!value) return unseen(this.project.repository.relative(file), "tfmod cannot read it");
    if (asked === this.ownReads) shared.set(file, { value, files: [...new Set(this.filesRead.slice(start))] });
    return value;
  }

  /** `read_tfvars_file` gives JSON text, which units pass to `jsondecode`. */
  varFileAsJson(file: string): Value {
    const hidden = this.whyHidden(file);
    const source = hidden ? undefined : this.project.file(file);
    if (!source) return hidden ?? failure("read_tfvars_file(): no such file");
    const values = object(source.body.attributes.map(({ name, value }) => [name, evaluate(value, CONSTANTS_ONLY)]));
    return evaluate(parseExpression("jsonencode(values)", file), CONSTANTS_ONLY, new Map([["values", values]]));
  }

  /** Outputs come only from a state that the user gave for that unit. `mock_outputs` are not what was deployed. */
  dependency(config: TerragruntConfig, name: string): Value {
    const [written] = blocksIn([config, ...(config.includer ?? config).layers], "dependency")
      .filter(([, { labels }]) => labels[0] === name)
      .flatMap(([layer, block]) => layer.argument(block, "config_path") ?? []);
    const folder = written && toText(written);
    const dir = folder === undefined ? undefined : realPath(path.resolve(config.dir, folder));
    const outputs = this.project.options.inputs.states.find((given) => dir && given.dir === dir)?.state.outputs;
    const missing = unseen(`dependency.${name}.outputs`, "no state of that unit was given");
    return outputs ? { ...missing, attribute: (part) => (part === "outputs" ? object(outputs) : missing) } : missing;
  }
}
