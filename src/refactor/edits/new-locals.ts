import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Edit } from "../fix.ts";
import { addBlockAfter } from "./block-edits.ts";
import type { NewNames } from "./names.ts";
import type { Rewriter } from "./rewriter.ts";
import { argumentText } from "./wrap.ts";

export interface LocalRequest {
  /** A suffix is added if the module has a local of this name. */
  name: string;
  value: string;
  comment?: readonly string[];
  /** The top-level block that the local follows. Its owner by default. */
  after?: Declaration;
}

/** Adds the locals that rewrites ask for. Requests in one module for the same name and value share a local. */
export class NewLocals {
  private readonly added = new Map<string, { name: string; owner: Declaration }>();
  private readonly linesAfter = new Map<Declaration, string[]>();

  constructor(
    private readonly rewriter: Rewriter,
    private readonly names: NewNames,
  ) {}

  has(owner: Declaration, local: LocalRequest): boolean {
    return this.added.has(idOf(owner, local));
  }

  /** Gives the local's address. */
  add(owner: Declaration, local: LocalRequest): string {
    const { value, comment = [], after = owner } = local;
    const first = this.added.getOrInsertComputed(idOf(owner, local), () => {
      const name = this.names.take(after.module, "local", local.name);
      const lines = this.linesAfter.getOrInsert(after, []);
      const unsaid = comment.map((text) => `# ${text}`).filter((line) => !lines.includes(line));
      if (unsaid.length > 0 && lines.length > 0) lines.push("");
      lines.push(...unsaid, argumentText(after.file, name, value));
      this.rewriter.join(owner, after);
      return { name, owner };
    });
    this.rewriter.join(first.owner, owner);
    return `local.${first.name}`;
  }

  /** One `locals` block for all the locals that follow one block. Call it when all other text is worked out. */
  edits(): { owner: Declaration; edit: Edit }[] {
    return [...this.linesAfter].flatMap(([owner, lines]) =>
      addBlockAfter(owner, "locals", lines).map((edit) => ({ owner, edit })),
    );
  }
}

function idOf(owner: Declaration, { name, value, after = owner }: LocalRequest): string {
  return `${after.module.dir}\0${name}\0${value}`;
}
