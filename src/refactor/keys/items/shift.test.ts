import { expect, test } from "vitest";
import {
  counted,
  fixIn,
  keyedBy,
  outcomeIn,
  variable,
} from "../../../../codemods/count-to-for-each/testing/outcome.ts";
import { repositoryOf, writeTree } from "../../../../testdata/harness/tree.ts";

const SECRETS = variable("secret", 'default = "hunter2"', "sensitive = true");
const OTHERS = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}\n';
const [LENGTH, ITEM] = ["length(local.items)", "local.items[count.index]"];

/** A repository in which the first of two items has just been removed. */
function removal(first, second, count, input) {
  const tree = (items) => ({
    "main.tf": `${SECRETS}${OTHERS}locals {\n  items = [${items}]\n}\n${counted(count, input)}`,
  });
  const cwd = repositoryOf(tree(`${first}, ${second}`));
  writeTree(cwd, tree(second));
  return cwd;
}

async function afterRemoval(...how) {
  const { findings } = await fixIn(removal(...how));
  return findings.map(({ message }) => message.replace(/.*HEAD, /, "")).join();
}

test.each([
  ["IDs", "lower(terraform_data.a.id)", "lower(terraform_data.b.id)", ITEM, "terraform_data.a"],
  ["settings and IDs", "{ size = 1, kms = terraform_data.a.id }", "{ size = 2 }", ITEM, "an item"],
  ["sensitive values", "var.secret", '"x"', ITEM, "an item"],
  ["passwords", '"hunter2"', '"x"', `{ password = ${ITEM} }`, "an item"],
  ["objects with passwords", '{ size = 1, password = "hunter2" }', "{ size = 2 }", ITEM, "an item"],
  ["URLs with passwords", '"https://u:hunter2@a"', '"x"', ITEM, "an item"],
])("a shift is reported in a list of %s", async (_, first, second, input, removed) => {
  expect(await afterRemoval(first, second, LENGTH, input)).toMatch(
    new RegExp(`^removing ${removed} .* r\\[0\\] .*and destroys r\\[1\\]\\.$`),
  );
});

test("a removed item that had no key gets no move", async () => {
  const cwd = removal("terraform_data.a.id", '"x"', LENGTH, ITEM);
  expect(await outcomeIn(cwd, { applied: "HEAD" })).toEqual(keyedBy("x"));
});

test("a shift is reported where the item is found by arithmetic", async () => {
  const input = '[local.items[floor(count.index / 2)], ["x", "y"][count.index % 2]]';
  expect(await afterRemoval('"a"', '"b"', `${LENGTH} * 2`, input)).toBe(
    'removing "0|a" and "1|a" shifts r[0] and r[1] and destroys r[2] and r[3].',
  );
});
