import { innerTypes, type Type } from "../../evaluate/typing.ts";
import { literalOf } from "../../hcl/access.ts";
import type { Expression, Range } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { referencesTo } from "../../terraform/config/references.ts";
import { declarationAt } from "../../terraform/graph/definitions.ts";
import { type GraphNode, nodeAt, upstreamOf } from "../../terraform/graph/graph.ts";
import { typeConstraintOf } from "../../terraform/instances/variables.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { blockText, requireSameLineEnds, typeText } from "../boundary/text.ts";
import { withAttachedComments } from "../edits/attached-comments.ts";
import { keyText } from "../edits/literals.ts";
import { enclosable, Inconvertible } from "./casts.ts";
import { ConversionLevel, conversionLevelOf } from "./conversion-level.ts";
import { TypeConverter } from "./conversion.ts";
import type { InlinedNames } from "./names.ts";

/** What a variable, an output or the whole call comes to in the caller. */
export interface Definition {
  name: string;
  text: string;
  /** The comments around the variable or the output, and any that explain `text`. A value with comments becomes a local. */
  comments: string[];
  isInput: boolean;
}

/** The comments above and beside a block or an argument. */
function commentsAround({ file }: Declaration, range: Range): string[] {
  const around = file
    .comments(withAttachedComments(file, range))
    .filter(({ start }) => start < range.start || start >= range.end);
  return around.map((comment) => file.slice(comment));
}

function commentsOnCast(text: string, declaration: Declaration): string[] {
  const type = /(^|[([]|[=,:] )true \? /.test(text.replace(/[=!]= /g, "")) ? typeConstraintOf(declaration) : undefined;
  if (!type || type.kind === "any") return [];
  return [`# "true ?" keeps the type that the module's ${declaration.kind} had: ${typeText(type)}.`];
}

export function rejectsNull(variable: Declaration | undefined): boolean {
  return variable?.argument("nullable") !== undefined && !variable.isSet("nullable");
}

/** The resources, data sources and calls that some values depend on. */
export function blocksBehind(starts: readonly GraphNode[]): GraphNode[] {
  return [...upstreamOf(starts)].filter(
    ({ declaration, isStart }) => !isStart && (declaration.type ?? declaration.kind === "module"),
  );
}

function plainType(variable: Declaration | undefined): string | undefined {
  const type = variable?.kind === "variable" && !variable.isAmbiguous ? variable.argument("type") : undefined;
  return type?.file.slice(type.node).replace(/"(?:[^"\\]|\\.)*"|\s+/g, (found) => found.trim());
}

/** An object of strings that is read only as `var.bucket.id` does not show which attributes its type drops. */
function isReadByAttribute({ module, address }: Declaration, type: Type): boolean {
  if (type.kind !== "object" || type.optional || !innerTypes(type).every(({ kind }) => kind === "string")) return false;
  return referencesTo(module, address).every(({ parents }) => {
    const parent = parents.at(-1);
    if (parent?.kind === "binary") return literalOf(parent.right) === null;
    return parent?.kind === "attribute" && type.attributes.has(parent.name);
  });
}

/** Runs a conversion to the type of a variable or an output, and refuses where there is none. */
function withType<Result>(declaration: Declaration, convert: (type: Type) => Result): Result {
  const type = typeConstraintOf(declaration);
  try {
    if (!type) throw new Inconvertible();
    return convert(type);
  } catch (error) {
    if (!(error instanceof Inconvertible)) throw error;
    const { address, name, kind } = declaration;
    throw new RefusalError(
      "type-conversion",
      `${address} converts its value to a type for which tfmod can write no conversion.`,
      kind === "output"
        ? "Remove its type, apply that, and run tfmod again."
        : `Write the value of ${name} out in the call, or pass a variable that has the same type.`,
    );
  }
}

export class Definitions {
  private readonly known = new Map<Declaration | string, Definition>();
  private readonly open = new Set<Declaration>();
  private readonly path: ModulePath;

  constructor(
    private readonly call: Declaration,
    private readonly callee: Module,
    private readonly names: InlinedNames,
    /** The variables that stay variables, with their new names. */
    readonly kept: ReadonlyMap<Declaration, string>,
    private readonly textOf: (holder: Declaration, range: Range) => string,
  ) {
    this.path = ModulePath.startingAt(call.module).child(call)!;
  }

  /** What a variable or an output comes to. */
  of(declaration: Declaration): Definition {
    return this.known.getOrInsertComputed(declaration, () => {
      if (this.open.has(declaration)) {
        throw new RefusalError(
          "dependency-cycle",
          `${declaration.address} depends on itself.`,
          "Break the cycle first.",
        );
      }
      this.open.add(declaration);
      return declaration.kind === "variable" ? this.variable(declaration) : this.output(declaration);
    });
  }

  /** The entries of a block's `depends_on`. */
  dependenciesOf(block: Declaration): string[] {
    const list = block.argument("depends_on")?.node;
    return list?.kind === "tuple" ? list.items.map((item) => this.textOf(block, item)) : [];
  }

  private get blocks(): Declaration[] {
    return ["resource", "data", "module"].flatMap((kind) => this.callee.declarations(kind));
  }

  private behind(starts: readonly Declaration[]): Set<GraphNode> {
    return new Set(upstreamOf(starts.map((start) => nodeAt(this.path, start))));
  }

  /** All that `depends_on = [module.a]` waits for: its blocks, and the arguments that none of them reads. */
  ofBlocks(): Definition {
    return this.known.getOrInsertComputed("blocks", () => {
      const { call, blocks } = this;
      const awaited = this.behind(blocks);
      const unread = this.callee
        .declarations("variable")
        .filter((variable) => !awaited.has(nodeAt(this.path, variable)))
        .filter((variable) => blocksBehind([nodeAt(this.path, variable)]).length > 0);
      const items = [
        ...blocks.map((block) => this.names.addressOf(block)!),
        ...unread
          .flatMap(({ name }) => call.argument(name) ?? [])
          .map(({ node }) => enclosable(this.textOf(call, node))),
        ...(blocks.length > 0 ? [] : this.dependenciesOf(call)),
      ];
      const comments = [`# All that ${call.address} held, for use in depends_on.`];
      return { name: `${call.name}_resources`, text: tupleText(items), comments, isInput: false };
    });
  }

  /** The object that `module.a` is. It waits for every block of the module. */
  ofCall(): Definition {
    return this.known.getOrInsertComputed("call", () => {
      const outputs = this.callee.declarations("output");
      const lines = outputs.map((output) => `${keyText(output.name)} = ${this.of(output).text}`);
      const read = this.behind(outputs);
      const others = this.blocks.filter((block) => !read.has(nodeAt(this.path, block)));
      const text = lines.length > 0 ? blockText("", lines).trimStart() : "{}";
      const awaited = others.map((block) => this.names.addressOf(block)!);
      return waiting({ name: this.call.name, text, comments: [], isInput: false }, awaited);
    });
  }

  private output(output: Declaration): Definition {
    const { name, value } = output;
    if (!value)
      throw new RefusalError("unfit-module", `${output.address} has no value.`, "Correct it, and run tfmod again.");
    requireSameLineEnds(output, this.call.file.eol);
    const written = withType(output, (type) =>
      this.converterIn(output, ConversionLevel.types).convert(value.node, type),
    );
    const text = output.isSet("sensitive") ? `sensitive(${enclosable(written)})` : written;
    // The call's `depends_on` goes onto every block, which does not help an output that reads none.
    const readsBlock = [...this.behind([output])].some(
      ({ path, declaration }) => path === this.path && declaration.type,
    );
    const awaited = [...this.dependenciesOf(output), ...(readsBlock ? [] : this.dependenciesOf(this.call))];
    const comments = [...commentsAround(output, output.range), ...commentsOnCast(text, output)];
    return waiting({ name, text, comments, isInput: false }, awaited);
  }

  private variable(variable: Declaration): Definition {
    const { call } = this;
    const { name } = variable;
    const keptAs = this.kept.get(variable);
    if (keptAs) return { name, text: `var.${keptAs}`, comments: [], isInput: true };
    const argument = call.block.attributes.find((attribute) => attribute.name === name);
    return withType(variable, (type) => {
      const converted = this.converted(variable, type, argument?.value);
      const given = argument && declarationAt(call.module, argument.value);
      const isMarked = given?.kind === "variable" && given.isSet("sensitive");
      const text = variable.isSet("sensitive") && !isMarked ? `sensitive(${enclosable(converted)})` : converted;
      const comments = [
        ...commentsAround(variable, variable.range),
        ...(argument ? commentsAround(call, argument) : []),
        ...commentsOnCast(text, variable),
      ];
      return { name, text, comments, isInput: true };
    });
  }

  private converterIn(holder: Declaration, level: number): TypeConverter {
    return new TypeConverter(holder.module, (range) => this.textOf(holder, range), level);
  }

  private converted(variable: Declaration, type: Type, given: Expression | undefined): string {
    const level = conversionLevelOf(variable);
    const fallback = variable.argument("default")?.node;
    const initial = (): string => {
      if (!fallback) {
        throw new RefusalError(
          "unfit-module",
          `${this.call.address} gives ${variable.address} no value.`,
          "Correct the call.",
        );
      }
      requireSameLineEnds(variable, this.call.file.eol);
      return this.converterIn(variable, level).convert(fallback, type);
    };
    if (!given) return initial();
    const source = declarationAt(this.call.module, given);
    const isSameType = plainType(source) !== undefined && plainType(source) === plainType(variable);
    const isTyped =
      isSameType || (given.kind !== "object" && level === ConversionLevel.text && isReadByAttribute(variable, type));
    const converter = this.converterIn(this.call, level);
    if (fallback && rejectsNull(variable) && !rejectsNull(source))
      return converter.convertOr(given, type, initial, isTyped);
    return isTyped ? this.textOf(this.call, given) : converter.convert(given, type);
  }
}

function tupleText(items: readonly string[]): string {
  const short = `[${items.join(", ")}]`;
  return short.length > 80 || short.includes("\n") ? `[\n${items.map((item) => `${item},\n`).join("")}]` : short;
}

/** A local has no `depends_on`, but waits for all that its expression names. */
function waiting(definition: Definition, awaited: readonly string[]): Definition {
  if (awaited.length === 0) return definition;
  const text = `${tupleText([enclosable(definition.text), ...new Set(awaited)])}[0]`;
  return { ...definition, text, comments: [...definition.comments, "# The other items are there to be waited for."] };
}
