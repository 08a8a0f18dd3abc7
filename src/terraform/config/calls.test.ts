import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { moduleIn } from "../../../testdata/harness/model.ts";
import { loadParser } from "../../hcl/parser.ts";

beforeAll(loadParser);

const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;
const TREE = { "m/main.tf": "", "other/main.tf": "", "a/main.tf": call("../m"), "b/main.tf": call("../other") };

test.each([
  ["an edited source", { "b/main.tf": call("../m") }, ["a", "b"]],
  ["a new file", { "b/more.tf": call("../m").replace('"m"', '"n"') }, ["a", "b"]],
  ["a new folder's file", { "empty/main.tf": call("../m") }, ["a", "empty"]],
  ["a hidden file", { "a/main.tf": undefined }, []],
])("callers follow %s, and the project before the edit keeps its own", (_, edits, expected) => {
  const { project, dir } = moduleIn({ ...TREE, "empty/README.md": "" }, "m");
  const callersIn = (one) => one.calls.callersOf(one.module(dir)).map(({ module }) => module.name);
  const overlay = new Map(Object.entries(edits).map(([name, text]) => [path.join(dir, "..", name), text]));
  expect(callersIn(project)).toEqual(["a"]);
  expect(callersIn(project.with(overlay))).toEqual(expected);
  expect(callersIn(project.with(new Map()))).toEqual(["a"]);
});
