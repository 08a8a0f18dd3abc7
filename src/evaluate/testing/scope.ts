import { parseExpression } from "../../hcl/expression-text.ts";
import { evaluate } from "../evaluate.ts";
import { failure, string, type Scope, type Value } from "../value.ts";

export type FileTexts = Readonly<Record<string, string>>;

export function scopeOf(names: Readonly<Record<string, Value>> = {}, files: FileTexts = {}): Scope {
  return {
    lookup: (name) => names[name] ?? failure("no such name"),
    readFile: (path) => (files[path] === undefined ? failure("no such file") : string(files[path])),
    listFiles: (folder) =>
      Object.keys(files).flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [])),
  };
}

export function evaluateText(text: string, scope: Scope = scopeOf()): Value {
  return evaluate(parseExpression(text, "test"), scope);
}
