import type { HclFile } from "../../hcl/file.ts";
import type { Declaration } from "./declaration.ts";

/** A comment such as `# tfmod-key: name # why`. */
export interface Directive {
  /** `tfmod-key` */
  name: string;
  /** `name`, without the remark that may follow it. */
  value: string;
}

const hasDirectives = new WeakMap<HclFile, boolean>();

/** Spares nearly every file the search for its comments. */
function mayHaveDirectives(file: HclFile): boolean {
  return hasDirectives.getOrInsertComputed(file, () => file.text.includes("tfmod-"));
}

function directiveOf(line: string): Directive | undefined {
  const [, name, rest = ""] = /^[\s#/*]*(tfmod-[a-z-]+)\s*(?::(.*))?/.exec(line) ?? [];
  const [value = ""] = /^(?:"(?:[^"\\]|\\.)*"|(?!#|\/\/|\*\/).)*/.exec(rest) ?? [];
  return name === undefined ? undefined : { name, value: value.trim() };
}

/** The directives among the comment lines directly above a block. */
export function directivesAbove({ file, range }: Declaration): Directive[] {
  if (!mayHaveDirectives(file)) return [];
  return file.commentsAbove(range.start).flatMap((line) => directiveOf(line) ?? []);
}

/** The value of the nearest such directive above a block: `id` for the name `tfmod-key` and `# tfmod-key: id`. */
export function directiveAbove(block: Declaration, name: string): string | undefined {
  return directivesAbove(block).findLast((directive) => directive.name === name)?.value;
}

/** Every directive in a file, with the offset of its comment. */
export function directivesIn(file: HclFile): (Directive & { offset: number })[] {
  if (!mayHaveDirectives(file)) return [];
  return file.comments({ start: 0, end: file.text.length }).flatMap((comment) =>
    file
      .slice(comment)
      .split("\n")
      .flatMap((line) => directiveOf(line) ?? [])
      .map((directive) => ({ ...directive, offset: comment.start })),
  );
}
