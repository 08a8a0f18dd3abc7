import { Fault, MAX_NESTING, nestedTooDeeply, strayCharacter } from "./fault.ts";
import { isIdentifier } from "./quote.ts";
import { IDENTIFIER, type Punctuation, type Token, type TokenKind, WORD } from "./tokens.ts";

const [TAB, LF, CR, BLANK, QUOTE, HASH, DOLLAR, PERCENT, STAR, SLASH, LESS, BACKSLASH, BRACE, TILDE] = Array.from(
  '\t\n\r "#$%*/<\\{~',
  (character) => character.charCodeAt(0),
);

const NAME_START = 1;
const DIGIT = 2;
const DASH = 3;
const NAME_CHARACTERS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z_]/i.test(character) ? NAME_START : /\d/.test(character) ? DIGIT : character === "-" ? DASH : 0;
});

/** By first character, longest first. */
const PUNCTUATION: Punctuation[][] = Array.from({ length: 128 }, () => []);
for (const mark of "... == => != <= >= && || :: { } [ ] ( ) , . : ? = ! < > + - * / %".split(" ") as Punctuation[]) {
  PUNCTUATION[mark.charCodeAt(0)]!.push(mark);
}

const NUMBER = /\d(?:\.*(?:\d|[eE][+-]?\d))*/y;
const HEREDOC = new RegExp(`<<-?(${WORD})\\r?\\n`, "y");
const HEREDOC_STOP = /\n|\r(?!\n)|(?<!\$)\$\{|(?<!%)%\{/g;
const PLAIN_STRING = String.raw`"[^"\\$%\r\n]*(?:\$\{[\w.-]+\}[^"\\$%\r\n]*){0,20}"`;
const PLAIN_ITEMS = String.raw`[\w \n.,-]*(?:${PLAIN_STRING}[\w \n.,-]*){0,100}`;
/** What `skipPlain` passes over: words, `=` before a value, and `"${a.b}"`, `["a", b]` and `(a)` with nothing nested. */
const PLAIN = new RegExp(
  String.raw`(?:[\w \t\n.,:?*+-]+(?![\w\x80-\uffff-])|=(?= ?[\w"[{(])|${PLAIN_STRING}|\[${PLAIN_ITEMS}\]|\(${PLAIN_ITEMS}\)|\r\n){0,500}`,
  "y",
);
const BARE_STOP = /(?<!\$)\$\{|(?<!%)%\{/g;

/** An open bracket, template sequence (`${`, `%{`) or template. A bare template is the whole text. */
interface Frame {
  kind: "{" | "[" | "(" | "${" | "%{" | "quoted" | "heredoc" | "bare";
  start: number;
  delimiter: string;
}

/**
 * Splits text into tokens as HCL's scanner does, and checks that brackets and templates pair up. The lexer is itself
 * the current token, so that a scan of a whole repository allocates next to nothing.
 */
export class Lexer implements Token {
  kind: TokenKind = "newline";
  start = 0;
  end = 0;
  private at = 0;
  private inText = false;
  private readonly frames: Frame[] = [];

  constructor(
    readonly text: string,
    start: number,
  ) {
    this.at = this.end = start;
  }

  /** A lexer whose current token opens a template made of the whole text, as a JSON string is. */
  static bareTemplate(text: string): Lexer {
    const lexer = new Lexer(text, 0);
    lexer.open("bare");
    lexer.inText = true;
    lexer.kind = "open-template";
    return lexer;
  }

  /** How many brackets and templates are open after the current token. */
  get depth(): number {
    return this.frames.length;
  }

  next(): TokenKind {
    return (this.kind = this.inText ? this.afterText() : this.inCode());
  }

  nextInCode(): TokenKind {
    while (this.next() === "comment");
    return this.kind;
  }

  /** Passes quickly over tokens that leave nothing open, are no comment and hold no error that an outline reports. */
  skipPlain(): void {
    if (this.inText) return;
    PLAIN.lastIndex = this.at;
    PLAIN.test(this.text);
    this.at = PLAIN.lastIndex;
  }

  private token(kind: TokenKind, end: number): TokenKind {
    this.at = this.end = end;
    return kind;
  }

  private inCode(): TokenKind {
    const { text } = this;
    let at = this.at;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === BLANK || code === TAB) continue;
      this.start = at;
      if (code === LF) return this.token("newline", at + 1);
      if (code > 127 || NAME_CHARACTERS[code] === NAME_START) return this.name(at);
      return code === QUOTE ? this.quoted(at) : this.symbolOrNumber(at, code);
    }
    if (this.frames.length > 0) throw this.unclosed();
    return this.token("end", (this.start = at));
  }

  private name(start: number): TokenKind {
    const { text } = this;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 127) return this.token("name", this.endOf(new RegExp(IDENTIFIER, "uy")));
      if (NAME_CHARACTERS[code] === 0) break;
    }
    return this.token("name", at);
  }

  private endOf(pattern: RegExp): number {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) throw strayCharacter(this.text, this.start);
    return pattern.lastIndex;
  }

  private symbolOrNumber(at: number, code: number): TokenKind {
    const { text } = this;
    const following = at + 1 < text.length ? text.charCodeAt(at + 1) : 0;
    if (code === HASH || (code === SLASH && following === SLASH)) return this.lineComment(at);
    if (code === SLASH && following === STAR) return this.blockComment(at);
    if (code === CR && following === LF) return this.token("newline", at + 2);
    if (code === LESS && following === LESS) return this.heredoc(at);
    if (NAME_CHARACTERS[code] === DIGIT) return this.token("number", this.endOf(NUMBER));
    if (code === TILDE && text[at + 1] === "}" && this.inSequence()) return this.closeSequence(at + 2);
    for (const mark of PUNCTUATION[code]!) {
      if (mark.length === 1 || (mark.charCodeAt(1) === following && text.startsWith(mark, at)))
        return this.punctuation(mark);
    }
    throw strayCharacter(text, at);
  }

  private lineComment(start: number): TokenKind {
    const { text } = this;
    const end = text.indexOf("\n", start);
    return this.token("comment", end < 0 ? text.length : text.charCodeAt(end - 1) === CR ? end - 1 : end);
  }

  private blockComment(start: number): TokenKind {
    const end = this.text.indexOf("*/", start + 2);
    if (end < 0) throw new Fault(start, 'this comment is never closed with "*/"');
    return this.token("comment", end + 2);
  }

  private punctuation(mark: Punctuation): TokenKind {
    if (mark === "{" || mark === "[" || mark === "(") this.open(mark);
    else if (mark === "}" && this.inSequence()) return this.closeSequence(this.start + 1);
    else if (mark === "}" || mark === "]" || mark === ")") {
      const opener = this.frames.at(-1)?.kind;
      if (!opener) throw new Fault(this.start, `this "${mark}" closes nothing`);
      if (opener !== (mark === "}" ? "{" : mark === "]" ? "[" : "(")) throw this.unclosed(`before the next "${mark}"`);
      this.frames.pop();
    }
    return this.token(mark, this.start + mark.length);
  }

  private open(kind: Frame["kind"], delimiter = ""): void {
    if (this.frames.push({ kind, start: this.start, delimiter }) > MAX_NESTING) throw nestedTooDeeply(this.start);
  }

  private inSequence(): boolean {
    const kind = this.frames.at(-1)?.kind;
    return kind === "${" || kind === "%{";
  }

  private closeSequence(end: number): TokenKind {
    this.frames.pop();
    this.inText = true;
    return this.token("close-sequence", end);
  }

  private quoted(start: number): TokenKind {
    const stop = this.quotedStop(start + 1, start);
    if (this.text.charCodeAt(stop) === QUOTE) return this.token("string", stop + 1);
    this.open("quoted");
    this.inText = true;
    this.end = start + 1;
    this.at = stop;
    return "open-template";
  }

  /** The closing quote or the next sequence. */
  private quotedStop(from: number, opening: number): number {
    const { text } = this;
    let at = from;
    for (; at < text.length; at++) {
      let code = text.charCodeAt(at);
      if (code === QUOTE) return at;
      if (code === BACKSLASH) code = text.charCodeAt(++at);
      else if (code === DOLLAR || code === PERCENT) {
        if (text.charCodeAt(at + 1) === BRACE && text.charCodeAt(at - 1) !== code) return at;
      }
      if (code === LF || code === CR) break;
    }
    const curly = text.slice(from, at).search(/[“”][^“”]*$/);
    throw curly >= 0 ? strayCharacter(text, from + curly) : new Fault(opening, "this string is not closed on its line");
  }

  private heredoc(start: number): TokenKind {
    HEREDOC.lastIndex = start;
    const delimiter = HEREDOC.exec(this.text)?.[1];
    if (!delimiter || !isIdentifier(delimiter))
      throw strayCharacter(this.text, start, 'a heredoc starts with "<<", a name and a line break');
    this.open("heredoc", delimiter);
    this.inText = true;
    return this.token("open-template", HEREDOC.lastIndex);
  }

  /** Skips a template's text. */
  private afterText(): TokenKind {
    const { text } = this;
    const frame = this.frames.at(-1)!;
    this.inText = false;
    if (frame.kind === "heredoc") return this.afterHeredocText(frame.delimiter);
    if (frame.kind === "bare") {
      BARE_STOP.lastIndex = this.at;
      const stop = BARE_STOP.exec(text)?.index;
      return stop === undefined ? this.closeTemplate(text.length, text.length) : this.openSequence(stop);
    }
    const stop = this.quotedStop(this.at, frame.start);
    return text.charCodeAt(stop) === QUOTE ? this.closeTemplate(stop, stop + 1) : this.openSequence(stop);
  }

  private afterHeredocText(delimiter: string): TokenKind {
    const { text } = this;
    for (let from = this.at; ;) {
      HEREDOC_STOP.lastIndex = from;
      if (!HEREDOC_STOP.test(text)) throw this.unclosed();
      const stop = HEREDOC_STOP.lastIndex - 1;
      if (text.charCodeAt(stop) === CR) throw strayCharacter(text, stop);
      if (text.charCodeAt(stop) === BRACE) return this.openSequence(stop - 1);
      const line = text.slice(from, stop);
      if (line.trim() === delimiter && text.charCodeAt(from - 1) === LF && !line.includes("\ufeff")) {
        this.closeTemplate(from, from + line.trimEnd().length);
        this.at = line.endsWith("\r") ? stop - 1 : stop;
        return "close-template";
      }
      from = stop + 1;
    }
  }

  private openSequence(start: number): TokenKind {
    const kind = this.text.charCodeAt(start) === DOLLAR ? "${" : "%{";
    this.start = start;
    this.open(kind);
    return this.token(kind, start + (this.text.charCodeAt(start + 2) === TILDE ? 3 : 2));
  }

  private closeTemplate(start: number, end: number): TokenKind {
    this.frames.pop();
    this.start = start;
    return this.token("close-template", end);
  }

  private unclosed(where = "before the end"): Fault {
    const { kind, start } = this.frames.at(-1)!;
    return kind === "heredoc"
      ? new Fault(
          start,
          "this heredoc is not closed; its delimiter needs a line of its own, with a line break after it",
        )
      : new Fault(start, `this "${kind}" is not closed ${where}`);
  }
}
