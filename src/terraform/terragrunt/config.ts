import path from "node:path";
import { getAttribute } from "../../evaluate/access.ts";
import { toText } from "../../evaluate/convert.ts";
import { evaluate } from "../../evaluate/evaluate.ts";
import { type EvaluationScope, object, type Unknown, unknown, type Value } from "../../evaluate/value.ts";
import { attributeOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import type { Block, Expression } from "../../hcl/syntax.ts";
import type { Project } from "../config/project.ts";
import type { SourceContext } from "../config/source-patterns.ts";
import { isUnitFile } from "../repository/file-kinds.ts";
import type { UnitReader } from "./reader.ts";

/** What tfmod does not know of a unit counts as an input that it has not seen, which a state or a plan can supply. */
export function unseen(subject: string, detail: string): Unknown {
  return unknown({ kind: "variable", subject, detail });
}

/** The file that makes a folder a unit. Where it has both, Terragrunt takes the one in JSON. */
export function unitFileIn({ files }: Project, dir: string): string | undefined {
  const name = files.list(dir).files.findLast(isUnitFile);
  return name && path.join(dir, name);
}

/** The blocks of one type in some files, each with its file. A file that could not be read has none. */
export function blocksIn(layers: readonly (TerragruntConfig | undefined)[], type: string): [TerragruntConfig, Block][] {
  return layers.flatMap((layer) => layer?.blocks(type).map((block): [TerragruntConfig, Block] => [layer, block]) ?? []);
}

interface Include {
  name: string;
  /** `shallow`, `deep` or `no_merge`. */
  strategy: string | undefined;
  /** Not set where the path is unknown. */
  config: TerragruntConfig | undefined;
}

/** One file of Terragrunt's, as one unit sees it. Its locals are evaluated on first use. */
export class TerragruntConfig implements SourceContext {
  private readonly scope: EvaluationScope;
  private readonly localValues = new Map<string, Value>();
  private knownLocals?: Map<string, Expression>;
  private knownIncludes?: Include[];

  constructor(
    readonly reader: UnitReader,
    readonly file: HclFile,
    /** The file that includes this one. */
    readonly includer?: TerragruntConfig,
  ) {
    this.scope = { ...reader.scopeFor(this), lookup: (name) => this.lookup(name) };
  }

  /** The folder of this very file. */
  get ownDir(): string {
    return path.dirname(this.file.path);
  }

  /** What `get_terragrunt_dir()` gives: for an included file, the folder of the file that includes it. */
  get dir(): string {
    return this.includer?.dir ?? this.ownDir;
  }

  blocks(type: string): Block[] {
    return this.file.outline.filter((outline) => outline.type === type).map((outline) => this.file.block(outline));
  }

  get inputs(): Expression | undefined {
    return this.file.body.attributes.find(({ name }) => name === "inputs")?.value;
  }

  /** An expression's value. One that would fail is unknown: it may well succeed where Terragrunt runs. */
  valueOf(expression: Expression): Value {
    const value = evaluate(expression, this.scope);
    if (value.kind !== "failure") return value;
    const { line } = this.file.position(expression.start);
    return unseen(`${this.reader.project.repository.relative(this.file.path)}:${line}`, value.message);
  }

  argument(block: Block, name: string): Value | undefined {
    const attribute = attributeOf(block, name);
    return attribute && this.valueOf(attribute.value);
  }

  text(block: Block, name: string): string | undefined {
    const value = this.argument(block, name);
    return value && toText(value);
  }

  private get locals(): Map<string, Expression> {
    return (this.knownLocals ??= new Map(
      this.blocks("locals").flatMap(({ attributes }) => attributes.map(({ name, value }) => [name, value] as const)),
    ));
  }

  local(name: string): Expression | undefined {
    return this.locals.get(name);
  }

  get allLocals(): Value {
    return object([...this.locals.keys()].map((name) => [name, this.localValue(name)]));
  }

  private localValue(name: string): Value {
    return this.localValues.getOrInsertComputed(name, () => {
      const expression = this.local(name);
      this.localValues.set(name, unseen(`local.${name}`, "it is part of a cycle"));
      return expression ? this.valueOf(expression) : unseen(`local.${name}`, "it is not declared");
    });
  }

  /** Terragrunt allows one level of includes, and their paths can read no locals. */
  get includes(): Include[] {
    if (this.knownIncludes) return this.knownIncludes;
    this.knownIncludes = [];
    return (this.knownIncludes = (this.includer ? [] : this.blocks("include")).map((block): Include => {
      const [file, strategy] = [this.text(block, "path"), this.argument(block, "merge_strategy")];
      return {
        name: block.labels[0] ?? "",
        strategy: strategy ? toText(strategy) : "shallow",
        config: file === undefined ? undefined : this.reader.open(path.resolve(this.dir, file), this),
      };
    }));
  }

  /** The includes that are merged in, strongest first. */
  get mergedIncludes(): Include[] {
    return this.includes.filter(({ strategy }) => strategy !== "no_merge").reverse();
  }

  /** This file and those that are merged into it, strongest first. One that could not be read is `undefined`. */
  get layers(): (TerragruntConfig | undefined)[] {
    return [this, ...this.mergedIncludes.map(({ config }) => config)];
  }

  private lookup(root: string): Value {
    const whole = unseen(root, root === "values" ? "a stack supplies it" : "tfmod does not read it");
    if (root === "local") return { ...whole, attribute: (name) => this.localValue(name) };
    if (root === "dependency") return { ...whole, attribute: (name) => this.reader.dependency(this, name) };
    return root === "include" ? { ...whole, attribute: (name) => this.exposed(name) } : whole;
  }

  /** `include.root`, or `include.locals` where the only include has no label. */
  private exposed(name: string): Value {
    const include = this.includes.find((one) => one.name === name || one.name === "");
    if (!include?.config) return unseen(`include.${name}`, "its file cannot be read");
    const contents = this.reader.contentsOf(include.config);
    return include.name === "" ? getAttribute(contents, name) : contents;
  }
}
