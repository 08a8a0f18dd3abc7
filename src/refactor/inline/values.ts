import { isCall, literalOf } from "../../hcl/access.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import type { Expression, Range } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesIn, type Reference, referencesIn, referencesTo } from "../../terraform/config/references.ts";
import { namedOutput } from "../../terraform/graph/graph.ts";
import { isDependency, mayHoldDataSource, replaceReference, requireUnbound } from "../boundary/references.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { editedText } from "../boundary/text.ts";
import { replace } from "../edits/block-edits.ts";
import { byPosition } from "../edits/removals.ts";
import type { Edit } from "../fix.ts";
import type { Uses } from "../uses.ts";
import { placeIn } from "../wording.ts";
import { type Definition, Definitions } from "./definitions.ts";
import type { InlinedNames } from "./names.ts";
import { rebaseModulePath } from "./path-module.ts";
import { variablesToKeep } from "./validate-walk.ts";

/** `var.a`, `aws_vpc.a.id` or `local.a["b"]`. */
const TRAVERSAL = /^[A-Za-z_][\w-]*(\.[\w-]+)(\.[\w-]+|\[(\d+|"[^"$%\\]*")\])*$/;
const WHOLE_BLOCK = /^(?!var\.|local\.)[\w-]+\.[\w-]+$/;
const NO_RESOURCE = /^(var|local|data|module|path|terraform)\./;
/** Each call of these gives another result. */
const IMPURE = /\b(uuid|timestamp|bcrypt)\(/;

/** Rewrites the references on both sides of a call. A variable or an output is written out, or becomes a local. */
export class Values {
  readonly inputs: Definition[] = [];
  readonly results: Definition[] = [];
  readonly definitions: Definitions;
  private readonly locals = new Map<Definition, string>();
  private readonly readOnce = new Map<Declaration, boolean>();
  private readonly readsByOutput: Map<string | undefined, Reference[]>;
  private readonly edits = new Map<Reference, Edit[]>();

  constructor(
    private readonly call: Declaration,
    private readonly callee: Module,
    private readonly names: InlinedNames,
    uses: Uses,
  ) {
    const readers = uses.referencesTo(call.address);
    this.readsByOutput = Map.groupBy(readers, ({ node, parents }) => namedOutput(node, parents));
    const variables = variablesToKeep(call, callee, readers);
    const kept = new Map([...variables].map((variable) => [variable, names.takeVariable(variable.name)]));
    this.definitions = new Definitions(call, callee, names, kept, (holder, range) => this.textOf(holder, range));
  }

  /** The edits of a block's references, or of those in a range. */
  editsIn(holder: Declaration, { start, end }: Range = holder.range): Edit[] {
    const references = referencesIn(holder).filter(({ node }) => start <= node.start && node.end <= end);
    return references.flatMap((reference) => this.editsOf(reference)).sort(byPosition);
  }

  textOf(holder: Declaration, range: Range): string {
    return editedText(holder.file, range, this.editsIn(holder, range));
  }

  editsOf(reference: Reference): Edit[] {
    return this.edits.getOrInsertComputed(reference, () => {
      if (reference.holder.module === this.callee) return this.inCallee(reference);
      return reference.address === this.call.address ? [this.inCaller(reference)] : [];
    });
  }

  private localFor(definition: Definition): string {
    return this.locals.getOrInsertComputed(definition, () => {
      const name = this.names.takeLocal(definition.name);
      (definition.isInput ? this.inputs : this.results).push({ ...definition, name });
      return `local.${name}`;
    });
  }

  private inCallee(reference: Reference): Edit[] {
    const { address, file, node } = reference;
    if (address === "path.module") return [rebaseModulePath(this.call, reference)];
    const target = this.callee.declaration(address);
    if (target?.kind === "variable") {
      const isOnly = this.readOnce.getOrInsertComputed(target, () => referencesTo(this.callee, address).length === 1);
      return [this.substitute(reference, node, this.definitions.of(target), isOnly)];
    }
    const renamed = target && this.names.addressOf(target);
    return renamed && renamed !== address ? [replace(file, node, renamed)] : [];
  }

  private inCaller(reference: Reference): Edit {
    const { node, parents, file, attribute } = reference;
    const parent = parents.at(-1);
    if (parent?.kind !== "attribute") {
      const whole = isDependency(reference) ? this.definitions.ofBlocks() : this.definitions.ofCall();
      return this.substitute(reference, node, whole, false);
    }
    const output = this.callee.declaration(`output.${parent.name}`);
    if (!output || attribute.name === "expect_failures") {
      const why = `${placeIn(this.call.module, file, node)} names no value that ${this.callee.name} has.`;
      throw new RefusalError("cannot-cross", why, "Correct it, and run tfmod again.");
    }
    const isOnly = this.readsByOutput.get(output.name)?.length === 1;
    return this.substitute(
      { ...reference, parents: parents.slice(0, -1) },
      parent,
      this.definitions.of(output),
      isOnly,
    );
  }

  private substitute(reference: Reference, range: Range, definition: Definition, isOnly: boolean): Edit {
    const awaited = isDependency(reference) ? this.dependencies(reference, range, definition) : undefined;
    if (!isDependency(reference) && canWriteOut(reference, definition, isOnly)) {
      return replace(reference.file, range, definition.text);
    }
    requireUnbound(reference, "local");
    return replaceReference(reference, range, awaited ?? this.localFor(definition));
  }

  /** The entries that stand for a value in `depends_on`. A data source waits for all behind a local, as it did before. */
  private dependencies({ holder, file, attribute }: Reference, range: Range, { text }: Definition): string | undefined {
    if (mayHoldDataSource(holder.module.owner(holder)) || file.isJson) return undefined;
    const entries = addressesIn(parseExpression(`${text}\n`, holder.address))
      .filter(({ address }) => !/^(path|terraform|tofu)\./.test(address))
      .map(({ address, node, parents }) => {
        const parent = parents.at(-1);
        const isOutput = address.startsWith("module.") && parent?.kind === "attribute" && parent.source === node;
        return isOutput ? `${address}.${parent.name}` : address;
      });
    const isTall = file.text.slice(attribute.value.start, range.start).includes("\n");
    return [...new Set(entries)].join(isTall ? `,\n${file.indentAt(range.start)}` : ", ") || undefined;
  }
}

function canWriteOut(reference: Reference, { text, comments }: Definition, isOnly: boolean): boolean {
  const { holder, file, parents, bound, attribute } = reference;
  const isCaptured = text.match(/(?<![\w.-])[\w-]+/g)?.some((word) => bound.has(word));
  if (comments.length > 0 || isCaptured || (file.isJson && /["\\\n]/.test(text))) return false;
  if (TRAVERSAL.test(text)) return meansTheSame(reference, text);
  // A condition must refer to something.
  const isPlace = holder.kind !== "data" && !file.isJson && attribute.name !== "condition";
  return isOnly && isPlace && !IMPURE.test(text) && !text.includes("<<") && readsWellIn(parents.at(-1), text);
}

/** Whether a plain reference does, in the place of a variable or an output, just what that did. */
function meansTheSame({ holder, parents }: Reference, text: string): boolean {
  const parent = parents.at(-1);
  // `aws_subnet.a[0]` waits for one instance, where the variable or the output waited for all.
  const isNarrowed = parent?.kind === "index" && literalOf(parent.key) !== undefined && WHOLE_BLOCK.test(text);
  // Terraform checks a resource's attribute against the schema, even in `try(aws_vpc.a.missing, null)`.
  const isProbed = parent?.kind === "attribute" && parents.some((one) => isCall(one, "try", "can"));
  if (isProbed && !/^(var|local)\./.test(text)) return false;
  // A data source that names a resource itself is read later whenever that resource has a change pending.
  return !isNarrowed && (holder.kind !== "data" || NO_RESOURCE.test(text));
}

function readsWellIn(parent: Expression | undefined, text: string): boolean {
  if (!parent) return true;
  const isItem =
    parent.kind === "object" ? parent.entries.every(({ key }) => key.kind === "literal") : parent.kind === "tuple";
  return (isItem || (parent.kind === "call" && !parent.expand)) && !text.includes("\n") && !text.includes("?");
}
