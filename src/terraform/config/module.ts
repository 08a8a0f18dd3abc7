import path from "node:path";
import type { HclFile } from "../../hcl/file.ts";
import { countLeading } from "../../hcl/lines.ts";
import type { Range } from "../../hcl/syntax.ts";
import { isConfigFile, isOverrideFile, isTestFile, tofuTwin } from "../repository/file-kinds.ts";
import { Declaration, errorAt } from "./declaration.ts";
import { mentioning } from "./mentions.ts";
import type { Project } from "./project.ts";

const NAMED_ONCE = new Set(["resource", "data", "ephemeral", "module", "variable", "output"]);

const mentionsVariable = new WeakMap<HclFile, boolean>();

/** A folder of configuration files. Files are read when first asked for, and blocks are parsed one at a time. */
export class Module {
  private loadedFiles?: HclFile[];
  private loadedTests?: HclFile[];
  private tofuFiles?: string[];
  private readonly blocksByFile = new Map<HclFile, Declaration[]>();
  private readonly localsByBlock = new Map<Declaration, Map<string, Declaration>>();
  private readonly resolved = new Map<string, Declaration | undefined>();
  private index?: { byAddress: Map<string, Declaration[]>; byKind: Map<string, Declaration[]> };

  constructor(
    readonly project: Project,
    readonly dir: string,
  ) {}

  get name(): string {
    return this.project.repository.relative(this.dir);
  }

  /** Every configuration file, override files and `.tf` files that a `.tofu` file hides included. */
  get files(): HclFile[] {
    return (this.loadedFiles ??= this.filesIn(this.dir, isConfigFile));
  }

  get testFiles(): HclFile[] {
    return (this.loadedTests ??= [this.dir, path.join(this.dir, "tests")].flatMap((dir) =>
      this.filesIn(dir, isTestFile),
    ));
  }

  private filesIn(folder: string, wanted: (name: string) => boolean): HclFile[] {
    const names = this.project.files.list(folder).files.filter(wanted);
    return names.flatMap((name) => this.project.file(folder + path.sep + name) ?? []);
  }

  /** Whether OpenTofu reads a `.tofu` file in place of this one. */
  isHidden(file: HclFile): boolean {
    this.tofuFiles ??= this.project.files.list(this.dir).files.filter((name) => name.includes(".tofu"));
    return this.tofuFiles.some((name) => name === tofuTwin(path.basename(file.path)));
  }

  /** A file's top-level blocks, as written. */
  blocksIn(file: HclFile): Declaration[] {
    return this.blocksByFile.getOrInsertComputed(file, () =>
      file.outline.map((outline) => new Declaration(this, file, outline)),
    );
  }

  /** Every block of a type, as written: overrides and hidden twins appear on their own. */
  blocksOfKind(kind: string): Declaration[] {
    return this.indexed.byKind.get(kind) ?? [];
  }

  /** Each resource, data source, call, variable or output once, with its overrides merged. */
  declarations(kind: string): Declaration[] {
    return this.blocksOfKind(kind).filter((block) => this.declaration(block.address) === block);
  }

  localsIn(block: Declaration): Map<string, Declaration> {
    return this.localsByBlock.getOrInsertComputed(block, () => {
      const { file, outline } = block;
      const locals = this.project.isFiltered(file) ? file.attributes(outline) : block.block.attributes;
      return new Map(locals.map((local) => [local.name, new Declaration(this, file, outline, local)]));
    });
  }

  /** The blocks and locals, as written and in test files too, that may hold a name after a dot. */
  mentioning(name: string): Declaration[] {
    return [...this.files, ...this.testFiles].flatMap((file) => {
      const among = <Item extends Range>(items: readonly Item[]): readonly Item[] =>
        this.project.isFiltered(file) ? mentioning(name, file, items) : items;
      return among(file.outline).flatMap((outline) => {
        const block = this.blocksIn(file)[countLeading(file.outline, ({ start }) => start < outline.start)]!;
        if (block.kind !== "locals") return block;
        return among(file.attributes(outline)).map((local) => this.localsIn(block).get(local.name)!);
      });
    });
  }

  /** What an address such as `local.a`, `var.a`, `output.a`, `module.a` or `aws_vpc.a` names. */
  declaration(address: string): Declaration | undefined {
    // Most addresses are asked for many times, and a plain `get` makes no closure.
    return (
      this.resolved.get(address) ??
      this.resolved.getOrInsertComputed(address, () => this.merge(this.definitionsOf(address)))
    );
  }

  /** Whether the module declares a variable. For a module that is otherwise not looked at, this is quicker than `declaration`. */
  hasVariable(name: string): boolean {
    const mayHave = (file: HclFile): boolean =>
      !this.project.isFiltered(file) ||
      (mentionsVariable.getOrInsertComputed(file, () => file.text.includes("variable")) && file.text.includes(name));
    return this.files.some(
      (file) => mayHave(file) && file.outline.some(({ type, labels }) => type === "variable" && labels[0] === name),
    );
  }

  /** The declaration that a block as written belongs to: for an override, the one that it changes. */
  owner(written: Declaration): Declaration {
    return ((written.local ?? NAMED_ONCE.has(written.kind)) && this.declaration(written.address)) || written;
  }

  /** The blocks or locals of an address as written: overrides and hidden twins too. */
  definitionsOf(address: string): Declaration[] {
    if (!address.startsWith("local.")) return this.indexed.byAddress.get(address) ?? [];
    const name = address.slice("local.".length);
    return this.blocksOfKind("locals")
      .filter((block) => this.localsByBlock.has(block) || this.project.mayMention(block, name))
      .flatMap((block) => this.localsIn(block).get(name) ?? []);
  }

  private merge(definitions: Declaration[]): Declaration | undefined {
    if (definitions.length <= 1 && !isOverrideFile(definitions[0]?.file.path ?? "")) return definitions[0];
    const shown = definitions.filter(({ file }) => !this.isHidden(file));
    const twin = definitions.find((definition) => !shown.includes(definition));
    const [primary = twin, duplicate] = shown.filter(({ file }) => !isOverrideFile(file.path));
    if (!primary) return undefined;
    if (duplicate) {
      const { file, range } = primary;
      const place = `${path.basename(file.path)}:${file.position(range.start).line}`;
      throw errorAt(duplicate, `${duplicate.address} is also declared at ${place}`);
    }
    primary.overrides.push(...shown.filter(({ file }) => isOverrideFile(file.path)));
    if (twin !== primary) primary.twin = twin;
    return primary;
  }

  private get indexed(): NonNullable<Module["index"]> {
    if (this.index) return this.index;
    const index = { byAddress: new Map<string, Declaration[]>(), byKind: new Map<string, Declaration[]>() };
    for (const file of this.files) {
      for (const block of this.blocksIn(file)) {
        index.byKind.getOrInsert(block.kind, []).push(block);
        if (NAMED_ONCE.has(block.kind)) index.byAddress.getOrInsert(block.address, []).push(block);
      }
    }
    return (this.index = index);
  }
}
