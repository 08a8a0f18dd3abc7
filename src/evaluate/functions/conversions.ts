import type { EvaluationContext } from "../context.ts";
import { convert } from "../convert.ts";
import { blockedBy, firstUnknown } from "../inspect.ts";
import { ANY, BOOL, NUMBER, STRING, type Type } from "../typing.ts";
import { bool, markSensitive, unmark, type Value } from "../value.ts";
import { type Builtin, fixed, type FunctionTable } from "./define.ts";
import { anything, whollyKnown } from "./readers.ts";

export const conversionFunctions: FunctionTable = {
  tostring: conversionTo(STRING),
  tonumber: conversionTo(NUMBER),
  tobool: conversionTo(BOOL),
  tolist: conversionTo({ kind: "list", element: ANY }),
  toset: conversionTo({ kind: "set", element: ANY }),
  tomap: conversionTo({ kind: "map", element: ANY }),
  sensitive: fixed([anything], (value) => markSensitive(value), { marks: "own", direct: true }),
  nonsensitive: fixed([anything], (value) => unmark(value), { marks: "own", direct: true }),
  issensitive: fixed([whollyKnown<Value>], (value) => bool(value.sensitive === true), { marks: "own", direct: true }),
};

function conversionTo(type: Type): Builtin {
  const run = (value: Value, context: EvaluationContext): Value => {
    const blocker = firstUnknown(value);
    // An unknown item may turn out not to convert.
    if (blocker?.kind === "unknown") context.run.doubt = blocker;
    return convert(value.kind === "unknown" ? blockedBy(value) : value, type);
  };
  return fixed([anything], run, { marks: "outer" });
}
