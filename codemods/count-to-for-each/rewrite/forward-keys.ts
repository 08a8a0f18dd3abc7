import { attributeOf, isCall } from "../../../src/hcl/access.ts";
import { quote } from "../../../src/hcl/quote.ts";
import { stepsText } from "../../../src/hcl/steps.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { unwrap } from "../../../src/hcl/walk.ts";
import { itemName } from "../../../src/refactor/count/item-name.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { addArgumentAfter, addBlockAfter } from "../../../src/refactor/edits/block-edits.ts";
import { nounOf } from "../../../src/refactor/edits/names.ts";
import { takesWhole } from "../../../src/refactor/edits/whole-instances.ts";
import { argumentText } from "../../../src/refactor/edits/wrap.ts";
import type { IdFlow } from "../../../src/refactor/keys/id-flow.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import { referencesTo } from "../../../src/terraform/config/references.ts";
import { testFilesOf } from "../../../src/terraform/deployments/test-files.ts";
import { throughLocals } from "../../../src/terraform/graph/definitions.ts";
import { blockRefusal, editRefusal } from "../requirements.ts";
import type { RewriteContext } from "./context.ts";
import { editsToMap } from "./list-to-map.ts";

/** IDs cross a module's boundary as a map, or, where their order matters, as a second list that holds their keys. */
type KeyFormat = "map" | "keys";
type InputFlow = IdFlow & { kind: "input" };
type LazyText = () => string;

function callsOf({ module }: Declaration): Declaration[] {
  return module.project.calls.callersOf(module);
}

/** Whether every list on the way is one that a `for` can turn into a map: none may be null. */
export function fitsMap(idFlow: IdFlow): boolean {
  if (idFlow.kind === "output") return fitsMap(idFlow.inner);
  if (idFlow.kind === "repeated" || idFlow.kind === "named") return idFlow.kind === "named";
  if (idFlow.kind !== "input") return "loop" in idFlow || idFlow.steps !== undefined;
  const { variable, given } = idFlow;
  if (testFilesOf(variable.module).length > 0) return false;
  const fallback = variable.argument("default")?.node;
  if (fallback && (fallback.kind !== "tuple" || fallback.items.length > 0)) return false;
  return callsOf(variable).every((call) => {
    const [inner, argument] = [given.get(call), call.argument(variable.name)];
    return inner ? fitsMap(inner) : !argument || throughLocals(call.module, argument).node.kind === "tuple";
  });
}

/** Whether the keys are names that only a map in the list's place can hold. A second list would miss the next edit. */
export function needsMap(idFlow: IdFlow): boolean {
  return idFlow.kind === "named" || (idFlow.kind === "input" && idFlow.given.values().some(needsMap));
}

/** Why the outputs, variables and calls on the way cannot be changed. */
export function idFlowRefusal(idFlow: IdFlow): Refusal | undefined {
  const uneditable = (written: Declaration): Refusal | undefined =>
    [written, ...written.overrides]
      .map((one) => editRefusal(one.module.project, one, "its keys would have to pass through code"))
      .find(Boolean);
  if (idFlow.kind === "input") {
    const passing = callsOf(idFlow.variable).filter((call) => call.argument(idFlow.variable.name));
    return (
      [idFlow.variable, ...passing].map(uneditable).find(Boolean) ??
      [...idFlow.given.values()].map(idFlowRefusal).find(Boolean)
    );
  }
  if (idFlow.kind === "named") return blockRefusal(idFlow.holder, "its list is");
  if (idFlow.kind !== "output") return undefined;
  const whole = callsOf(idFlow.output)
    .flatMap((call) => referencesTo(call.module, call.address))
    .find(takesWhole);
  const why =
    whole &&
    `${whole.holder.address} reads all of ${whole.address}, and would change if that gained an output for the keys`;
  return why
    ? refuse("whole-module-read", why, "Name the outputs that are needed there.")
    : (uneditable(idFlow.output) ?? idFlowRefusal(idFlow.inner));
}

function forwardedName(name: string, as: KeyFormat): string {
  return as === "map" ? `${name}_by_key` : `${name.replace(/_(ids?|arns?)$/, "")}_keys`;
}

function mapType(variable: Declaration): string | undefined {
  const type = variable.argument("type");
  const node = type && unwrap(type.node);
  if (!type || !node || (node.kind === "variable" && node.name === "any")) return undefined;
  return isCall(node, "list") ? `map(${type.file.slice(node.args[0])})` : "map(any)";
}

/** Sends keys along with a list of IDs, adding each output and variable on the way once. */
export class KeyForwarder {
  private readonly added = new Map<Declaration, Map<KeyFormat, string>>();

  constructor(private readonly context: RewriteContext) {}

  /** The code for the map or the keys, where the list is written. A list of named items becomes the map where it stands. */
  send(idFlow: IdFlow, as: KeyFormat, owner: Declaration): LazyText {
    const { rewriter, codes } = this.context;
    const mapOver = (collection: string, noun: string | undefined, steps: string): string => {
      const name = itemName(noun, "key");
      return `{ for key, ${name} in ${collection} : key => ${name}${steps} }`;
    };
    switch (idFlow.kind) {
      case "counted": {
        const { block } = idFlow;
        if (as === "map")
          return () =>
            mapOver(
              block.address,
              block.type === "terraform_data" ? block.name : (block.type ?? block.name),
              stepsText(idFlow.steps ?? []),
            );
        return () => codes.get(block)?.orderedKeys() ?? "";
      }
      case "keyed": {
        const { list } = idFlow.selector;
        return () =>
          as === "map"
            ? mapOver(rewriter.textOf(list), nameOf(list.node), stepsText(idFlow.steps ?? []))
            : `keys(${rewriter.textOf(list)})`;
      }
      case "named":
        rewriter.join(owner, idFlow.holder);
        rewriter.insert(owner, () => editsToMap(idFlow.items));
        return () => idFlow.holder.address;
      case "repeated": {
        const { file, node } = idFlow.selector.list;
        const name = `all_${nounOf(owner)}_keys`;
        return () => this.context.locals.add(owner, { name, value: file.slice(node) });
      }
      case "ordered":
      case "entries":
        return () => {
          const { file, node: loop } = idFlow.loop;
          const text = (node: Expression): string => rewriter.textOf({ file, node });
          const head = `for ${loop.keyName ? `${loop.keyName}, ` : ""}${loop.valueName} in ${text(loop.collection)} :`;
          const key = idFlow.kind === "ordered" ? text(idFlow.key) : idFlow.loop.node.keyName;
          const filter = loop.condition ? ` if ${text(loop.condition)}` : "";
          return as === "map"
            ? `{ ${head} ${key} => ${text(loop.value)}${filter} }`
            : `[${head} ${idFlow.kind === "ordered" ? `tostring(${key})` : key}${filter}]`;
        };
      case "output": {
        const name = this.once(idFlow.output, as, owner, (wanted) =>
          this.addOutput(idFlow.output, wanted, this.send(idFlow.inner, as, owner), as, owner),
        );
        return () => `${rewriter.textOf(idFlow.instance)}.${name}`;
      }
      case "input": {
        const name = this.once(idFlow.variable, as, owner, (wanted) => this.addVariable(idFlow, wanted, as, owner));
        const { address, module } = idFlow.variable;
        if (testFilesOf(module).length === 0) return () => `var.${name}`;
        return () => `(var.${name} == null ? ${address} : var.${name})`;
      }
    }
  }

  /** Turns the input itself into a map, in the module and in every caller. */
  retype(idFlow: InputFlow, owner: Declaration): LazyText {
    const { variable } = idFlow;
    const { rewriter } = this.context;
    const [type, fallback, newType] = [variable.argument("type"), variable.argument("default"), mapType(variable)];
    if (type && newType) rewriter.replace(owner, type, () => newType);
    if (fallback) rewriter.replace(owner, fallback, () => "{}");
    this.forEachCaller(idFlow, "map", owner, (_, argument, text) => rewriter.replace(owner, argument, text));
    return () => variable.address;
  }

  private once(declaration: Declaration, as: KeyFormat, owner: Declaration, add: (name: string) => void): string {
    const { module, kind, name: original } = declaration;
    this.context.rewriter.join(owner, declaration);
    return this.added.getOrInsert(declaration, new Map()).getOrInsertComputed(as, () => {
      const name = this.context.names.take(module, kind === "output" ? "output" : "var", forwardedName(original, as));
      add(name);
      return name;
    });
  }

  private addOutput(output: Declaration, name: string, value: LazyText, as: KeyFormat, owner: Declaration): void {
    const { rewriter } = this.context;
    const dependencies = output.argument("depends_on");
    const description =
      as === "map" ? `The same as ${output.name}, by key.` : `The key of each item in ${output.name}.`;
    rewriter.insert(owner, () =>
      addBlockAfter(output, `output ${quote(name)}`, [
        `description = ${quote(description)}`,
        argumentText(output.file, "value", value()),
        ...(dependencies && as === "map" ? [`depends_on = ${rewriter.textOf(dependencies)}`] : []),
      ]),
    );
  }

  private addVariable(idFlow: InputFlow, name: string, as: KeyFormat, owner: Declaration): void {
    const { variable } = idFlow;
    const { rewriter } = this.context;
    // A test passes IDs that are known, and no keys. Such IDs are their own keys.
    const isTested = testFilesOf(variable.module).length > 0;
    const [fallback, nullable] = isTested ? [] : [variable.argument("default"), variable.argument("nullable")];
    const description =
      as === "map"
        ? `The same as ${variable.name}, by key.`
        : `A key for each item in ${variable.name}, known when planning.`;
    rewriter.insert(owner, () =>
      addBlockAfter(variable, `variable ${quote(name)}`, [
        `description = ${quote(description)}`,
        `type = ${as === "map" ? (mapType(variable) ?? "any") : "list(string)"}`,
        ...(fallback ? [`default = ${as === "map" ? "{}" : rewriter.textOf(fallback)}`] : []),
        ...(isTested ? ["default = null"] : []),
        ...(nullable ? [`nullable = ${rewriter.textOf(nullable)}`] : []),
      ]),
    );
    this.forEachCaller(idFlow, as, owner, (call, { file }, text) => {
      const { block } =
        [call, ...call.overrides].findLast((one) => one.file === file && attributeOf(one.block, variable.name)) ?? call;
      const previous = attributeOf(block, variable.name);
      if (previous) rewriter.insert(owner, () => addArgumentAfter(file, block, previous, `${name} = ${text()}`));
    });
  }

  private forEachCaller(
    { variable, given }: InputFlow,
    as: KeyFormat,
    owner: Declaration,
    change: (call: Declaration, argument: Located, text: LazyText) => void,
  ): void {
    const { rewriter } = this.context;
    for (const call of callsOf(variable)) {
      const [argument, inner] = [call.argument(variable.name), given.get(call)];
      if (!argument) continue;
      rewriter.join(owner, call);
      const ownKeys = (): string =>
        as === "map" ? `{ for id in ${rewriter.textOf(argument)} : id => id }` : rewriter.textOf(argument);
      const text = inner ? this.send(inner, as, owner) : ownKeys;
      if (inner?.kind !== "named") change(call, argument, text);
    }
  }
}
