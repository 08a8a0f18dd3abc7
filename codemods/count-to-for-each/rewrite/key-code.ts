import { lineEnd, replace } from "../../../src/codemod/block-edits.ts";
import type { Edit } from "../../../src/codemod/codemod.ts";
import { restyle } from "../../../src/hcl/edit.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import type { Declaration, Located } from "../../../src/terraform/declaration.ts";
import { memo } from "../../../src/terraform/memo.ts";
import type { Conversion } from "../conversion.ts";
import { KEY_SEPARATOR } from "../keys/column.ts";
import { holdsStrings } from "../keys/items.ts";
import type { Guard } from "../shape/count.ts";
import { nameOf, stepsText } from "../shape/lists.ts";
import { itemName, NewNames } from "./names.ts";
import { Rewriter } from "./rewriter.ts";

/** What all the rewrites of one run share. */
export class Desk {
  readonly rewriter = new Rewriter();
  readonly names = new NewNames();
  readonly codes = new Map<Declaration, KeyCode>();
  /** New locals, by module and value. */
  readonly locals = new Map<string, { name: string; owner: Declaration }>();
  /** Lookups that are replaced whole, so that the references in them need no rewrite of their own. */
  readonly replaced = new Set<Expression>();

  /** Text that can stand before `[`, or as an operand. */
  term(located: Located): string {
    const text = this.rewriter.textOf(located);
    return ["binary", "conditional", "unary", "splat"].includes(located.node.kind) ? `(${text})` : text;
  }

  /** Text that can stand alone on its line or before `?`, whatever brackets it was taken out of. */
  operand(located: Located): string {
    const text = this.rewriter.textOf(located);
    const { kind } = located.node;
    return kind === "conditional" || (text.includes("\n") && ["binary", "unary"].includes(kind)) ? `(${text})` : text;
  }
}

/** A new top-level block, in `terraform fmt`'s style, after another. */
export function blockAfter({ file, outline }: Declaration, header: string, lines: readonly string[]): Edit[] {
  const offset = lineEnd(file, outline.end);
  const indent = restyle("  ", file);
  const body = lines.map((line) => `${indent}${line}\n`).join("");
  return [replace(file, { start: offset, end: offset }, `\n\n${header} {\n${body}}`)];
}

/** Longer expressions are given a name rather than repeated. */
const MAX_REPEATED_LENGTH = 60;

/** The pieces of code that give a converted block's keys. */
export class KeyCode {
  /** Set for IDs from another module: the map that takes their list's place, or the list of their keys. */
  handed?: { as: "map" | "keys"; text: () => string };
  readonly hasStringItems: boolean;

  constructor(
    readonly desk: Desk,
    readonly conversion: Conversion,
  ) {
    this.hasStringItems = holdsStrings(conversion);
  }

  get isMap(): boolean {
    return this.conversion.source.column.isMap || this.handed?.as === "map";
  }

  /** The list or map as the code has it. */
  collection(): string {
    return this.handed?.as === "map" ? this.handed.text() : this.desk.operand(this.conversion.source.column.list);
  }

  size(): string {
    return this.desk.rewriter.textOf(this.conversion.count.size);
  }

  /** A list with one item for each instance, guards aside. */
  items(): string {
    const whole =
      this.handed?.as === "keys" ? this.handed.text() : this.isMap ? `keys(${this.collection()})` : this.collection();
    return this.conversion.isLimited ? `slice(${whole}, 0, ${this.size()})` : whole;
  }

  get isKeyedByItems(): boolean {
    return this.conversion.source.column.fields.every((steps) => steps.length === 0);
  }

  keyOf(item: string): string {
    const parts = this.conversion.source.column.fields.map((steps) => item + stepsText(steps));
    return parts.length === 1 ? parts.join("") : `"${parts.map((part) => `\${${part}}`).join(KEY_SEPARATOR)}"`;
  }

  itemName(inside = "", bound?: ReadonlySet<string>, isKey = false): string {
    const isOpaque = isKey || this.isMap || this.handed;
    return itemName(isOpaque ? "keys" : nameOf(this.conversion.source.column.list.node), inside, bound);
  }

  /** The guards, and one more where a size of zero is all that keeps a list that fails out of reach. */
  get guards(): Guard[] {
    const { count, isLimited, situations } = this.conversion;
    const needsOne = isLimited && situations.some(({ result }) => result.isZeroSized);
    return needsOne ? [...count.guards, { test: count.size, sense: "positive" }] : count.guards;
  }

  test({ test, sense }: Guard): string {
    if (sense === "can") return `can(${this.desk.rewriter.textOf(test)})`;
    return sense === "positive" ? `${this.desk.term(test)} > 0` : this.desk.operand(test);
  }

  /** `value` where the guards hold, and `otherwise` elsewhere. Only the branch that is taken can fail. */
  guarded(value: string, otherwise: string): string {
    return this.guards.reduceRight((inner, guard, depth) => {
      const branch = depth === this.guards.length - 1 ? inner : `(${inner})`;
      return guard.sense === "false"
        ? `${this.test(guard)} ? ${otherwise} : ${branch}`
        : `${this.test(guard)} ? ${branch} : ${otherwise}`;
    }, value);
  }

  /** The keys as a list, in the order of the old positions. */
  keyList(): string {
    const name = this.itemName();
    return this.guarded(
      this.isKeyedByItems ? this.items() : `[for ${name} in ${this.items()} : ${this.keyOf(name)}]`,
      "[]",
    );
  }

  private isShort(): boolean {
    const items = this.items();
    const isSimple =
      this.guards.length === 0 && !this.conversion.isLimited && this.conversion.source.column.fields.length === 1;
    return isSimple && items.length <= MAX_REPEATED_LENGTH && !items.includes("\n") && !items.startsWith("[");
  }

  /** The local that holds this key list. `create` adds it if no block has yet. */
  namedKeys(create: boolean): string | undefined {
    const { block, source } = this.conversion;
    const { desk } = this;
    const value = this.keyList();
    const id = `${block.module.dir}\0${value}`;
    if (!create && !desk.locals.has(id)) return undefined;
    const { name, owner } = memo(desk.locals, id, () => {
      const noun =
        block.name.length > 4 && block.name !== "default"
          ? block.name
          : `${block.type?.replace(/^[^_]*_/, "") ?? ""}_${block.name}`;
      const name = desk.names.take(block.module, "local", `${noun.replace(/^_|_(this|main|default)$/g, "")}_keys`);
      desk.rewriter.insert(source.owner, () => blockAfter(block, "locals", [`${name} = ${value}`]));
      return { name, owner: block };
    });
    desk.rewriter.join(owner, block);
    return `local.${name}`;
  }

  /** Short code for the keys in order. */
  orderedKeys(): string {
    return this.isShort() ? this.keyList() : (this.namedKeys(true) ?? "");
  }

  /** A list in the order of the old positions, and how to get the key from one of its items. */
  ordered(): { list: string; keyOf(item: string): string } {
    if (!this.isShort()) return { list: this.namedKeys(true) ?? "", keyOf: (key) => key };
    const isTerm = this.isMap || this.handed;
    return {
      list: isTerm ? this.items() : this.desk.term(this.conversion.source.column.list),
      keyOf: (item) => this.keyOf(item),
    };
  }
}
