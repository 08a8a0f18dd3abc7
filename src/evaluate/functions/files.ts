import { posix } from "node:path";
import { remembering } from "../../common/remembering.ts";
import { Fault } from "../../hcl/fault.ts";
import { parseBareTemplate } from "../../hcl/native.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { walk } from "../../hcl/walk.ts";
import { bind, type EvaluationContext, spend } from "../context.ts";
import { textSize } from "../inspect.ts";
import { makeSet } from "../order.ts";
import { STRING } from "../typing.ts";
import { bool, type Mapping, string, type Value } from "../value.ts";
import { decline, fail, fixed, type FunctionTable, Stopped } from "./define.ts";
import { library } from "./libraries.ts";
import { known, mapping, text } from "./readers.ts";

const ASKS_SCOPE = { direct: true } as const;

/** Globs are matched by backtracking, which takes time that is exponential in these. */
const MAX_GLOB_WILDCARDS = 6;

export const fileFunctions: FunctionTable = {
  file: fixed([text], (path, { scope }) => known(scope.readFile(path)), ASKS_SCOPE),
  filebase64: fixed([text], filebase64, ASKS_SCOPE),
  fileexists: fixed([text], fileexists, ASKS_SCOPE),
  fileset: fixed([text, text], fileset, ASKS_SCOPE),
  templatefile: fixed([text, mapping], templatefile, ASKS_SCOPE),
  basename: fixed([slashed], (path) => string(path === "" ? "." : posix.basename(path) || "/")),
  dirname: fixed([slashed], (path) => string(clean(path.slice(0, path.lastIndexOf("/") + 1)))),
};

function slashed(value: Value): string {
  const path = text(value);
  return path.includes("\\") ? decline("a backslash separates folders only on Windows") : path;
}

function clean(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/s, "");
}

function readText(path: string, context: EvaluationContext): string {
  const content = text(context.scope.readFile(path));
  spend(context, textSize(content));
  return content;
}

/** A scope gives text in NFC, from which only ASCII tells the file's bytes. */
export function readExactText(path: string, context: EvaluationContext): string {
  const content = readText(path, context);
  return Buffer.byteLength(content) === content.length ? content : decline("the file is not ASCII");
}

function filebase64(path: string, context: EvaluationContext): Value {
  return string(Buffer.from(readExactText(path, context)).toString("base64"));
}

function fileexists(path: string, { scope }: EvaluationContext): Value {
  const content = scope.readFile(path);
  if (content.kind === "unknown") throw new Stopped(content);
  return bool(content.kind === "string");
}

function fileset(folder: string, pattern: string, context: EvaluationContext): Value {
  const glob = clean(`./${pattern}`);
  if (/[*?[{\\]/.test(folder) || /\\|\.\.|\[[:\]]|\*\*[^/]|[^/]\*\*/.test(glob) || pattern.endsWith("/")) {
    decline("glob libraries differ on this pattern");
  }
  if (/[{}[\]]/.test(glob.replace(/\{[^{}[\]/,]+(?:,[^{}[\]/,]+)+\}|\[\^?(?:\w-\w|\w)+\]/g, ""))) {
    decline("glob libraries differ on these brackets");
  }
  if ((glob.match(/\*+|\{/g) ?? []).length > MAX_GLOB_WILDCARDS) {
    decline(`the pattern is past the limit of ${MAX_GLOB_WILDCARDS} wildcards`);
  }
  const files = context.scope.listFiles(folder, pattern);
  if (!Array.isArray(files)) throw new Stopped(files);
  spend(context, files.length);
  const matcher = matcherOf(glob);
  return makeSet(files.filter((file) => matcher.test(file)).map(string), STRING);
}

const matcherOf = remembering((glob): RegExp => {
  const options = { dot: true, noextglob: true, nonegate: true, posix: true, literalBrackets: false, flags: "s" };
  // To Terraform these are ordinary characters, and `folder/**` does not match a file of that name.
  const escaped = glob.replace(/[()|+"$@]/g, "\\$&").replace(/\*\*$/, "**/*");
  return library("picomatch").makeRe(escaped, options);
});

function templatefile(path: string, variables: Mapping, context: EvaluationContext): Value {
  const source = readText(path, context);
  spend(context, source.length);
  if (source.startsWith("\ufeff")) decline("the template starts with a byte order mark");
  const template = parseTemplate(source);
  walk(template, (node, _, bound) => {
    if (node.kind === "call" && node.name.endsWith("templatefile")) decline("only OpenTofu lets templates nest");
    const isFree = node.kind === "variable" && !bound.has(node.name);
    if (isFree && !variables.entries.has(node.name)) fail("the template refers to a variable that it is not given");
  });
  let inner = context;
  for (const [name, value] of variables.entries) {
    if (!/^[a-z_][\w-]*$/i.test(name)) decline("a variable's name is not a plain identifier");
    inner = bind(inner, name, value);
  }
  const result = known(context.evaluate(template, inner));
  return result.kind === "string" ? result : decline("the template does not give a string");
}

function parseTemplate(source: string): Expression {
  try {
    return parseBareTemplate(source);
  } catch (error) {
    if (error instanceof Fault) decline("the template does not parse");
    throw error;
  }
}
