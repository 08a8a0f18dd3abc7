import type { TreeCursor } from "web-tree-sitter";
import { unexpected, type Fault } from "./fault.ts";
import type { Token, TokenKind } from "./tokens.ts";

/**
 * Steps through tree-sitter's tree and the tokens together. The tree gives the structure and the tokens give ranges
 * and text, which saves most calls into WebAssembly. Each token is checked as it is taken, because the grammar
 * accepts more than HCL does.
 */
export class Reader {
  private index = 0;

  constructor(
    readonly text: string,
    private readonly tokens: Token[],
    private readonly cursor: TreeCursor,
  ) {}

  get nodeType(): string {
    return this.cursor.nodeType;
  }

  down(): void {
    this.cursor.gotoFirstChild();
  }

  up(): void {
    this.cursor.gotoParent();
  }

  /** Moves to the next sibling, if there is one. */
  forward(): boolean {
    return this.cursor.gotoNextSibling();
  }

  /** Moves to the next sibling of this type, if there is one. */
  seek(type: string): boolean {
    while (this.forward()) if (this.nodeType === type) return true;
    return false;
  }

  peek(ahead = 0): Token {
    return this.tokens[this.index + ahead] ?? this.tokens.at(-1)!;
  }

  /** The token that was taken last. */
  get last(): Token {
    return this.peek(-1);
  }

  /** Takes the next token if it is of this kind. */
  accept(kind: TokenKind): boolean {
    if (this.peek().kind !== kind) return false;
    this.index++;
    return true;
  }

  take(kind: TokenKind, hint?: string): Token {
    if (!this.accept(kind)) throw this.unexpected(hint);
    return this.last;
  }

  name(): string {
    const { start, end } = this.take("name");
    return this.text.slice(start, end);
  }

  unexpected(hint?: string): Fault {
    return unexpected(this.text, this.peek(), hint);
  }
}
