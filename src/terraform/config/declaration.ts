import { attributeOf, literalOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { Attribute, Block, BlockOutline, Expression, Range } from "../../hcl/syntax.ts";
import type { Module } from "./module.ts";

/** An expression with the file that its range points into. */
export interface Located<Node extends Range = Expression> {
  file: HclFile;
  node: Node;
}

/** `aws_subnet.a`, `data.aws_ami.a`, `var.a`, `output.a`, `module.a`; the bare type for a block with no label. */
function addressOf({ type, labels }: BlockOutline): string {
  const prefix = type === "resource" ? "" : type === "variable" ? "var" : type;
  return labels.reduce((address, label) => (address && label ? `${address}.${label}` : address || label), prefix);
}

export function errorAt({ file, range }: Declaration, message: string): SourceError {
  return new SourceError(file.path, message, file.position(range.start));
}

/** A top-level block, or one local value. It is parsed on first use. */
export class Declaration {
  /** Blocks of the same address in override files, in the order in which they apply. */
  readonly overrides: Declaration[] = [];
  /** The definition that Terraform sees where a `.tofu` file gives OpenTofu this one. */
  twin?: Declaration;
  private knownAddress?: string;

  constructor(
    readonly module: Module,
    readonly file: HclFile,
    readonly outline: BlockOutline,
    /** Set for a local value. */
    readonly local?: Attribute,
  ) {}

  get address(): string {
    return (this.knownAddress ??= this.local ? `local.${this.local.name}` : addressOf(this.outline));
  }

  /** The block type: `resource`, `data`, `module`, `variable`, `output`, `locals`, `moved` and so on. */
  get kind(): string {
    return this.outline.type;
  }

  get name(): string {
    return this.local?.name ?? this.outline.labels.at(-1) ?? this.kind;
  }

  /** The type of a resource or a data source. */
  get type(): string | undefined {
    return this.outline.labels.length === 2 ? this.outline.labels[0] : undefined;
  }

  get range(): Range {
    return this.local ?? this.outline;
  }

  get text(): string {
    return this.file.slice(this.range);
  }

  /** The block as written, without its overrides. */
  get block(): Block {
    return this.file.block(this.outline);
  }

  /** An argument's expression, after overrides. */
  argument(name: string): Located | undefined {
    const found = this.mergedAttribute(name);
    return found && { file: found.file, node: found.node.value };
  }

  /** An argument as it is written after overrides, from its name on. Nothing is parsed for it. */
  argumentText(name: string): string | undefined {
    const found = this.mergedAttribute(name);
    return found?.file.slice(found.node);
  }

  private mergedAttribute(name: string): Located<Attribute> | undefined {
    const written = this.overrides.findLast((override) => override.attribute(name)) ?? this;
    const node = written.attribute(name);
    return node && { file: written.file, node };
  }

  private attribute(name: string): Attribute | undefined {
    const { file, outline, module } = this;
    return module.project.isFiltered(file) ? file.attribute(outline, name) : attributeOf(this.block, name);
  }

  /** The expression of a local or an output, after overrides. */
  get value(): Located | undefined {
    const { file, local } = this.overrides.at(-1) ?? this;
    return local ? { file, node: local.value } : this.argument("value");
  }

  /** Whether an argument is written as `true`. */
  isSet(name: string): boolean {
    const value = literalOf(this.argument(name)?.node);
    return value === true || value === "true";
  }

  /** Whether Terraform and OpenTofu read different definitions. */
  get isAmbiguous(): boolean {
    return this.twin !== undefined && this.twin.text !== this.text;
  }
}

/** Whether a block has objects in the state, and so needs a move when its address changes. */
export function hasState({ kind }: Declaration): boolean {
  return kind === "resource" || kind === "module";
}

export function isRepeated(block: Declaration): boolean {
  return (block.argument("count") ?? block.argument("for_each")) !== undefined;
}

/** `module.a.aws_vpc.b`, for some calls and perhaps a block in the last of their modules. */
export function chainAddress(chain: readonly { address: string }[]): string {
  return chain.map(({ address }) => address).join(".");
}
