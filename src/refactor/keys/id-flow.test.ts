import { expect, test } from "vitest";
import { counted, outcomeIn } from "../../../codemods/count-to-for-each/testing/outcome.ts";
import { repositoryOf, writeTree } from "../../../testdata/harness/tree.ts";

test.each([
  ["repeats its items", (names) => `flatten([for name in [${names}] : [for n in range(2) : name]])`],
  ["filters a map", (names) => `[for name, id in local.ids : id if contains([${names}], name)]`],
])("an edit inside a loop that %s is a shift, and gives no moves", async (_, loop) => {
  const code = (names) =>
    `resource "terraform_data" "x" {}\nlocals {\n  ids = { a = terraform_data.x.id, b = terraform_data.x.output }\n  all = ${loop(names)}\n}\n` +
    counted("length(local.all)", "{ name = local.all[count.index] }");
  const cwd = repositoryOf({ "main.tf": code('"a", "b"') });
  expect((await outcomeIn(cwd)).reasons).toEqual([]);
  writeTree(cwd, { "main.tf": code('"b"') });
  expect((await outcomeIn(cwd)).reasons).toEqual(["list-shifted"]);
});
