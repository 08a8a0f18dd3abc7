import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import type { Log, Replacement } from "sarif";
import { expect, test } from "vitest";
import type { Outcome } from "../engine/outcome.ts";
import { positionsIn } from "../hcl/lines.ts";
import type { FileChange } from "../refactor/fix.ts";
import { render } from "./index.ts";
import { AWKWARD, finding, full, options, outcome, saturated } from "./testing/samples.ts";

// One of the schema's patterns is not valid in Unicode mode.
const validate = addFormats(new Ajv({ unicodeRegExp: false })).compile(schema);

async function validRun(result: Outcome, changes: FileChange[] = full.changes) {
  const log = JSON.parse(await render("sarif", result, { ...options, changesOf: () => changes }));
  validate(log);
  expect(validate.errors).toBeNull();
  return (log as Log).runs[0]!;
}

function applied(text: string, replacements: Replacement[]) {
  const position = positionsIn(text);
  const places = Array.from({ length: text.length + 1 }, (_, offset) => position(offset));
  const offset = (line?: number, column?: number) => {
    const found = places.findLastIndex((place) => place.line === line && place.column === column);
    expect(found, `${line}:${column} is in the file`).not.toBe(-1);
    return found;
  };
  return replacements.reduceRight(
    (result, { deletedRegion: { startLine, startColumn, endLine, endColumn }, insertedContent }) =>
      result.slice(0, offset(startLine, startColumn)) +
      insertedContent!.text +
      result.slice(offset(endLine, endColumn)),
    text,
  );
}

test("the schema rejects a wrong log", () => {
  expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
});

test("reports results and errors", async () => {
  expect((await validRun(outcome())).results).toEqual([]);
  const { results, tool, invocations } = await validRun(full);
  expect(results!.map(({ level }) => level)).toEqual(["note", "note", "note", "error"]);
  for (const { ruleId, ruleIndex } of results!) expect(tool.driver.rules![ruleIndex!]!.id).toBe(ruleId);
  expect(invocations).toMatchObject([
    { executionSuccessful: false, toolExecutionNotifications: [{ message: { text: "unclosed block" } }] },
  ]);
});

test("offers a shared fix once, and none that is already made", async () => {
  const fix = { edits: [] };
  const findings = [finding({ status: "fixable", fix }), finding({ status: "fixable", fix }), finding()];
  const { results } = await validRun(outcome({ findings }));
  expect(results!.map(({ fixes }) => fixes?.length)).toEqual([1, undefined, undefined]);
});

test.each([
  ["a\nb\nc\nd\n", "a\nB\nc\nx\nd\ny\n"],
  ["\ufeffa\r\nb\r\n", "\ufeffA\r\nb\r\n"],
  ["a\n😀b", "a\n😀b\n\nc\n"],
  [undefined, "a\n"],
])("a fix turns %j into %j", async (before, after) => {
  const findings = [finding({ status: "fixable" })];
  const { results } = await validRun(outcome({ findings }), [{ path: "/repo/a.tf", before, after }]);
  expect(applied(before ?? "", results![0]!.fixes![0]!.artifactChanges[0]!.replacements)).toBe(after);
});

test.each(AWKWARD)("%j stays a path and a message", async (text) => {
  const [{ locations, message }] = (await validRun(saturated(text))).results!;
  expect(decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri)).toBe(`${text}.tf`);
  expect(message.text.replace(/\{\{|\}\}/g, "")).not.toMatch(/[{}]|(?<!\\)\]\(/);
});
