import { Fault, locateFaults, rejectDuplicates } from "./fault.ts";
import { scanJson } from "./json.ts";
import { type LazyAttribute, lazyAttributes } from "./lazy-attribute.ts";
import { Lexer } from "./lexer.ts";
import { countLeading, lineStart, positionsIn, textStart } from "./lines.ts";
import { tokensOf } from "./native.ts";
import { type BodyOutline, scanTopLevel } from "./outline.ts";
import { SourceError, type Position } from "./source-error.ts";
import type { Attribute, Block, BlockOutline, Body, Range } from "./syntax.ts";

/** One file in HCL's native or JSON syntax. Each part is parsed when first asked for, and only once. */
export class HclFile {
  readonly isJson: boolean;
  /** Each part that has been asked for, or the `SourceError` that reading it gave. */
  private readonly results = new Map<string | BlockOutline, unknown>();
  private readonly scanned = new Map<BlockOutline, LazyAttribute[] | undefined>();

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.isJson = path.endsWith(".json");
  }

  /** The top-level blocks. Needs no `loadParser()`, and finds only the plainest syntax errors. */
  get outline(): BlockOutline[] {
    return this.once("outline", () => {
      const { blocks, attributes } = this.topLevel;
      if (attributes[0] && /\.(tf|tofu)$/.test(this.path)) {
        throw new Fault(attributes[0].start, "an argument cannot stand outside a block in this kind of file");
      }
      return [...blocks.keys()];
    });
  }

  /** Parses one of `outline`'s blocks. A block that is already parsed stands for itself. */
  block(outline: BlockOutline): Block {
    if ("open" in outline) return outline as Block;
    return this.once(outline, () => {
      const block = this.topLevel.blocks.get(outline)!();
      // Nodes are compared by identity, so an argument has one tree whichever way it is reached.
      for (const [index, scanned] of this.scanned.get(outline)?.entries() ?? []) {
        const attribute = block.attributes[index]!;
        attribute.value = scanned.parsed ??= attribute.value;
      }
      return block;
    });
  }

  /** The arguments of one of `outline`'s blocks, as the same list each time. Only the values that are read get parsed. */
  attributes(outline: BlockOutline): readonly Attribute[] {
    if (!this.isJson && this.isUnread(outline)) {
      const parseBlock = (): Block => this.block(outline);
      this.scanned.set(outline, lazyAttributes(this.text, outline, parseBlock));
    }
    return this.scanned.get(outline) ?? this.block(outline).attributes;
  }

  /** A block that does not hold the name in its text is not even scanned. */
  attribute(outline: BlockOutline, name: string): Attribute | undefined {
    if (!this.isJson && this.isUnread(outline) && !this.slice(outline).includes(name)) return undefined;
    return this.attributes(outline).find((attribute) => attribute.name === name);
  }

  private isUnread(outline: BlockOutline): boolean {
    return !("open" in outline) && !this.scanned.has(outline) && !this.isParsed(outline);
  }

  isParsed(outline: BlockOutline): boolean {
    return this.results.has(outline);
  }

  /** Finds most of the syntax errors that `body` would, in a fifth of the time. */
  checkTokens(): void {
    this.once("checkTokens", () => {
      if (this.isJson) return this.body;
      for (const outline of this.outline) {
        if (this.isParsed(outline)) this.block(outline);
        else tokensOf(this.text, outline);
      }
      return true;
    });
  }

  /** Parses the whole file. */
  get body(): Body {
    return this.once("body", () => {
      const blocks = this.outline.map((outline) => this.block(outline));
      const attributes = this.topLevel.attributes.map(({ read }) => read());
      rejectDuplicates(attributes);
      return { attributes, blocks };
    });
  }

  position(offset: number): Position {
    return this.once("positions", () => positionsIn(this.text))(offset);
  }

  slice({ start, end }: Range): string {
    return this.text.slice(start, end);
  }

  /** The line end that most lines have. */
  get eol(): string {
    return this.once("eol", () => {
      const pairs = this.text.split("\r\n").length - 1;
      return pairs > 0 && 2 * pairs >= this.text.split("\n").length ? "\r\n" : "\n";
    });
  }

  /** The indent of the first indented item of a top-level block; two spaces where there is none. */
  get indentUnit(): string {
    return this.once("indentUnit", () => (this.isJson ? undefined : firstIndent(this.text)) ?? "  ");
  }

  /** The indent of the line that holds `offset`. */
  indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(lineStart(this.text, offset)))![0];
  }

  /** The comments that lie wholly inside a range, without their line ends. */
  comments({ start, end }: Range): Range[] {
    const all = this.allComments;
    return all.slice(
      countLeading(all, (comment) => comment.start < start),
      countLeading(all, (comment) => comment.end <= end),
    );
  }

  /** The unbroken run of comment lines directly above the line that holds `offset`: top first, without markers. */
  commentsAbove(offset: number): string[] {
    const { text, allComments } = this;
    const lines: string[] = [];
    let below = lineStart(text, offset);
    for (let index = countLeading(allComments, ({ end }) => end < below) - 1; index >= 0; index--) {
      const comment = allComments[index]!;
      if (!/^[ \t]*\r?\n$/.test(text.slice(comment.end, below))) break;
      below = lineStart(text, comment.start);
      if (text.slice(below, comment.start).trim() !== "") break;
      lines.push(...commentLines(this.slice(comment)).reverse());
    }
    return lines.reverse();
  }

  private get allComments(): Range[] {
    return this.once("comments", () => {
      const comments: Range[] = [];
      const lexer = new Lexer(this.text, textStart(this.text));
      while (!this.isJson && lexer.next() !== "end") {
        if (lexer.kind === "comment") comments.push({ start: lexer.start, end: lexer.end });
        lexer.skipPlain();
      }
      return comments;
    });
  }

  private get topLevel(): BodyOutline {
    return this.once("topLevel", () => (this.isJson ? scanJson(this.path, this.text) : scanTopLevel(this.text)));
  }

  private once<T>(key: string | BlockOutline, compute: () => T): T {
    let result = this.results.get(key);
    if (result === undefined) {
      try {
        result = locateFaults(this.path, (offset) => this.position(offset), compute);
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        result = error;
      }
      this.results.set(key, result);
    }
    if (result instanceof SourceError) throw result;
    return result as T;
  }
}

function commentLines(comment: string): string[] {
  if (!comment.startsWith("/*")) return [comment.replace(/^(#+|\/\/+)/, "").trim()];
  return comment
    .slice(2, -2)
    .split("\n")
    .map((line) => line.replace(/^\s*\*+/, "").trim());
}

function firstIndent(text: string): string | undefined {
  const lexer = new Lexer(text, textStart(text));
  while (lexer.kind !== "end") {
    const { kind, end, depth } = lexer;
    const startsItem = lexer.next() === "name" && kind === "newline" && depth === 1;
    if (startsItem && lexer.start > end) return text.slice(end, lexer.start);
  }
  return undefined;
}
