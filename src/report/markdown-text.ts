import { printable } from "./wording.ts";

/** A command that a next step names, such as `terraform state pull | tfmod fix --state -`. */
const COMMAND =
  /(?<![^ ])(?:terraform state pull \| )?(?:tfmod (?:fix|moves|prune)|terraform (?:init|plan))(?: -[a-z-]*)*(?=[.,]?(?: |$))/g;
/** A span in backticks, or a word. A quoted string counts as part of a word, spaces and all. */
const TOKEN = /`[^`]+`[.,;:]?(?!\S)|(?:"(?:[^"\\]|\\.)*"|\S)+/g;
/** A word that neither Markdown nor GitHub, with its mentions, emoji and links to issues, reads anything into. */
const PLAIN = /^(?!GH-\d)(?:[\p{L}\p{N}][\p{L}\p{M}\p{N}'-]*)?$/iu;

/** Text that shows as written, in a table cell too. */
export function code(text: string): string {
  const shown = printable(text);
  if (!/[`|]|^ | $|^$/.test(shown)) return `\`${shown}\``;
  return `<code>${shown.replace(/[^\p{L}\p{N}]/gu, (character) => `&#${character.codePointAt(0)};`)}</code>`;
}

/** A sentence in which all but plain words are set as code. A backslash would not stop a mention or a link. */
export function prose(text: string): string {
  // A sentence with backticks or quotes marks its own commands, or holds users' text.
  const marked = /[`"]/.test(text) ? text : text.replace(COMMAND, "`$&`");
  return printable(marked).replace(TOKEN, (token) => {
    const close = /[.,;:?]?$/.exec(token)![0];
    const word = token.slice(0, token.length - close.length);
    if (/^`[^`]+`$/.test(word)) return code(word.slice(1, -1)) + close;
    if (PLAIN.test(word.replace(/^\(|\)$/g, ""))) return token;
    const [open, end] = [/^\([^)]*\)?$/.test(word) ? "(" : "", /^\(?[^(]*\)$/.test(word) ? ")" : ""];
    return open + code(word.slice(open.length, word.length - end.length)) + end + close;
  });
}
