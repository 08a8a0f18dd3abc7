import { unexpected, type Fault } from "./fault.ts";
import type { Shape } from "./shape.ts";
import type { Token, TokenKind } from "./tokens.ts";

/**
 * Steps through tree-sitter's tree and the tokens together. The tree gives the structure and the tokens give ranges
 * and text. Each token is checked as it is taken, because the grammar accepts more than HCL does.
 */
export class Reader {
  /** How many template directives are open. The lexer counts only brackets. */
  directives = 0;
  private index = 0;

  constructor(
    readonly text: string,
    private readonly tokens: Token[],
    private node: Shape,
  ) {}

  get nodeType(): string {
    return this.node.type;
  }

  /** Whether only the token that follows the expression is left. */
  get isDone(): boolean {
    return this.index === this.tokens.length - 1;
  }

  down(): void {
    this.node = this.node.child ?? this.node;
  }

  up(): void {
    this.node = this.node.parent ?? this.node;
  }

  /** Moves to the next sibling, if there is one. */
  forward(): boolean {
    const { next } = this.node;
    if (next) this.node = next;
    return next !== undefined;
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
