import { beforeAll, expect, test } from "vitest";
import { loadParser } from "../../hcl/parser.ts";
import { firstUnknown } from "../inspect.ts";
import { FILES, KNOWN } from "../testing/known.ts";
import { evaluateText, scopeOf } from "../testing/scope.ts";
import { BUILTINS } from "./index.ts";

beforeAll(loadParser);

test("the table that is compared with the consoles calls every function", () => {
  const table = KNOWN.join("\n");
  expect([...BUILTINS.keys()].filter((name) => !new RegExp(`\\b${name}\\(`).test(table))).toEqual([]);
});

test("nothing in that table passes by being unknown", () => {
  const unknowns = KNOWN.map((text) => [text, firstUnknown(evaluateText(text, scopeOf({}, FILES)))]);
  expect(unknowns.filter(([, blocker]) => blocker?.kind === "unknown")).toEqual([]);
});
