import { isOperation } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import { countLeading } from "../../hcl/lines.ts";
import type { Range } from "../../hcl/syntax.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { Edit } from "../fix.ts";

interface PendingEdit extends Range {
  owner: Declaration;
  render: () => string;
}

/**
 * Collects replacements that may lie inside one another, as a reference does in the index of another. Their text is
 * worked out last, so that code which is copied brings its own rewrites along. Owners whose edits touch are joined.
 */
export class Rewriter {
  private readonly replacements = new Map<HclFile, PendingEdit[]>();
  private readonly insertions: { owner: Declaration; render: () => Edit[] }[] = [];
  private readonly rendering: Pick<PendingEdit, "owner">[] = [];
  private readonly parents = new Map<Declaration, Declaration>();

  /** Of two replacements of one range, the earlier is the outer. */
  replace(owner: Declaration, { file, node }: Located<Range>, render: () => string): void {
    this.replacements.getOrInsert(file, []).push({ start: node.start, end: node.end, owner, render });
  }

  /** May also be called while other text is being worked out. */
  insert(owner: Declaration, render: () => Edit[]): void {
    this.insertions.push({ owner, render });
  }

  join(a: Declaration, b: Declaration): void {
    const [first, second] = [this.groupOf(a), this.groupOf(b)];
    if (first !== second) this.parents.set(second, first);
  }

  groupOf(member: Declaration): Declaration {
    let root = member;
    for (let parent = this.parents.get(root); parent; parent = this.parents.get(root)) root = parent;
    if (root !== member) this.parents.set(member, root);
    return root;
  }

  /** Source text with the replacements inside it made. */
  textOf({ file, node }: Located<Range>): string {
    let [text, offset] = ["", node.start];
    for (const replacement of this.outermost(file, node)) {
      text += file.text.slice(offset, replacement.start) + this.render(replacement, replacement.render);
      offset = replacement.end;
    }
    return text + file.text.slice(offset, node.end);
  }

  /** Text that can stand before `[`, or as an operand. */
  term(located: Located): string {
    const text = this.textOf(located);
    return isOperation(located.node) ? `(${text})` : text;
  }

  /** Text that can stand alone on its line or before `?`, whatever brackets it was taken out of. */
  operand(located: Located): string {
    const text = this.textOf(located);
    const { kind } = located.node;
    return kind === "conditional" ||
      (text.includes("\n") && kind !== "parentheses" && !["tuple", "object", "call", "for"].includes(kind))
      ? `(${text})`
      : text;
  }

  /** Works out all the text. Replacements of the ranges for which `isLate` holds come after the others. */
  edits(isLate: (range: Range, file: HclFile) => boolean): { owner: Declaration; edit: Edit }[] {
    for (const list of this.replacements.values()) list.sort((a, b) => a.start - b.start || b.end - a.end);
    const all = [...this.replacements.keys()].flatMap((file) =>
      this.outermost(file, { start: 0, end: file.text.length }).map((replacement) => ({ file, replacement })),
    );
    const edits = all
      .sort((a, b) => Number(isLate(a.replacement, a.file)) - Number(isLate(b.replacement, b.file)))
      .map(({ file, replacement }) => {
        const { owner, start, end, render } = replacement;
        return { owner, edit: { file, start, end, text: this.render(replacement, render) } };
      });
    for (const insertion of this.insertions) {
      for (const edit of this.render(insertion, insertion.render)) edits.push({ owner: insertion.owner, edit });
    }
    return edits;
  }

  private render<T>(work: Pick<PendingEdit, "owner">, render: () => T): T {
    const outer = this.rendering.at(-1);
    if (outer) this.join(outer.owner, work.owner);
    this.rendering.push(work);
    const result = render();
    this.rendering.pop();
    return result;
  }

  private outermost(file: HclFile, { start, end }: Range): PendingEdit[] {
    const sorted = this.replacements.get(file) ?? [];
    const found: PendingEdit[] = [];
    for (let index = countLeading(sorted, (one) => one.start < start); index < sorted.length; index += 1) {
      const next = sorted[index] as PendingEdit;
      if (next.start >= end) break;
      if (next.start >= (found.at(-1)?.end ?? start) && next.end <= end && !this.rendering.includes(next))
        found.push(next);
    }
    return found;
  }
}
