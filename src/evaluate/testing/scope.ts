import { parseExpression } from "../../hcl/expression-text.ts";
import { evaluate } from "../evaluate.ts";
import { type EvaluationScope, failure, string, type Value } from "../value.ts";

export type FileTexts = Readonly<Record<string, string>>;

export function scopeOf(names: Readonly<Record<string, Value>> = {}, files: FileTexts = {}): EvaluationScope {
  return {
    lookup: (name) => names[name] ?? failure("no such name"),
    readFile: (path) => (files[path] === undefined ? failure("no such file") : string(files[path])),
    listFiles: (folder) =>
      Object.keys(files).flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [])),
  };
}

export function evaluateText(text: string, scope: EvaluationScope = scopeOf()): Value {
  return evaluate(parseExpression(text, "test"), scope);
}
