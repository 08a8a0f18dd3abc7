import path from "node:path";
import { toText } from "../../evaluate/convert.ts";
import type { Value } from "../../evaluate/value.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import { isInside, localFolder, realPath } from "../repository/files.ts";
import { addressAt } from "./references.ts";

/** Stands for an unknown part of a source: `"${var.lib}/disks"` has the pattern `\0/disks`. */
export const UNKNOWN_PART = "\0";

const MAX_PATTERNS = 16;
const MAX_LOCALS = 8;

export interface SourceContext {
  valueOf(expression: Expression): Value;
  /** The expression of a local, by its name. */
  local(name: string): Expression | undefined;
}

function patternsOf(expression: Expression, context: SourceContext, locals: number): string[] {
  const node = unwrap(expression);
  const known = toText(context.valueOf(node));
  if (known !== undefined) return [known];
  const of = (inner: Expression): string[] => patternsOf(inner, context, locals);
  if (node.kind === "conditional") return [node.whenTrue, node.whenFalse].flatMap(of);
  if (node.kind === "template") {
    const append = (starts: string[], ends: string[]): string[] =>
      starts.flatMap((start) =>
        (starts.length * ends.length > MAX_PATTERNS ? [UNKNOWN_PART] : ends).map((end) => start + end),
      );
    return node.parts.map(of).reduce(append, [""]);
  }
  const isLocal = node.kind === "attribute" && addressAt(node)?.startsWith("local.") && locals < MAX_LOCALS;
  const local = isLocal ? context.local(node.name) : undefined;
  return local ? patternsOf(local, context, locals + 1) : [UNKNOWN_PART];
}

/** What a `source` may be: one pattern for each branch of a conditional, without any `?ref=`. */
export function sourcePatterns(expression: Expression, context: SourceContext): string[] {
  return [...new Set(patternsOf(expression, context, 0).map((pattern) => pattern.replace(/\?.*/s, "")))];
}

export function isRelative(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source);
}

/** Whether a source is a registry address or a URL, whatever its unknown parts are. */
export function isRemote(pattern: string): boolean {
  return !/^(\0|\.|file:)/.test(pattern) && !path.isAbsolute(pattern);
}

/** The folder that a source names in some repository: `modules/vpc` for `git::https://host/repo.git//modules/vpc`. */
export function subfolderOf(pattern: string): string | undefined {
  return /(?<![:/])\/\/([^?]*?)\/?(?:\?|$)/.exec(pattern)?.[1];
}

/** Whether a source that is written in the folder `from` may lead to a folder, here or on another machine. */
export function mayLeadTo(pattern: string, from: string, folder: string): boolean {
  const written = pattern.replace(/^file:(:|\/\/)+/, "/").replaceAll("\\", "/");
  const parts = written.split(UNKNOWN_PART);
  const [head = "", tail = ""] = [parts[0], parts.at(-1)];
  if (isRemote(pattern)) return false;
  if (parts.length === 1) {
    const target = realPath(localFolder(from, written));
    if (target !== undefined || !path.isAbsolute(written)) return target === folder;
    return path.basename(written) === path.basename(folder);
  }
  // The unknown part may end in the middle of a name, and a `..` after it undoes the name before.
  const names = tail.split("/").slice(1);
  const fixed = names.slice(names.lastIndexOf("..") + 1).filter((name) => name !== "" && name !== ".");
  const start = names.includes("..") || head === "" ? undefined : localFolder(from, head.replace(/[^/]*$/, ""));
  return (
    (start === undefined || isInside(start, folder)) && folder.endsWith(fixed.map((name) => path.sep + name).join(""))
  );
}
