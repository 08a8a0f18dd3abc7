import { describe, expect, test } from "vitest";
import { keyedBy, outcomeIn, refused, variable } from "../../../../codemods/count-to-for-each/testing/outcome.ts";
import { repositoryOf } from "../../../../testdata/harness/tree.ts";

/** A resource that walks `var.items`, with a state in which its one argument has these values. */
function outcomeOf(inputs, value, stored, type = "test_thing", argument = "name") {
  const instances = stored.map((text, index) => ({ index_key: index, attributes: { [argument]: text } }));
  const state = { version: 4, resources: [{ mode: "managed", type, name: "r", instances }] };
  const lines = `  count = length(var.items)\n  ${argument} = ${value.replace("ITEM", "var.items[count.index]")}\n`;
  const code = `${inputs}resource "${type}" "r" {\n${lines}}\n`;
  return outcomeIn(repositoryOf({ "main.tf": code, "terraform.tfstate": JSON.stringify(state) }));
}

const items = (...texts) => variable("items", `default = ${JSON.stringify(texts)}`);
const UNSEEN = variable("items", "type = list(string)");
const ENV = variable("env", 'default = "prod"');

describe("text around the key that comes from a variable", () => {
  test.each([
    ["the list in sight", items("b", "a"), "state-disagrees"],
    ["a list that is not", UNSEEN, "unseen-inputs"],
  ])("is not left in the keys of %s", async (_, list, reason) => {
    expect(await outcomeOf(list + ENV, '"${var.env}-${ITEM}"', ["prod-eu-b", "prod-eu-a"])).toEqual(refused(reason));
  });

  test("is taken off where the keys have no more in common", async () => {
    expect(await outcomeOf(UNSEEN + ENV, '"${var.env}-${ITEM}"', ["prod-b", "prod-a"])).toEqual(keyedBy("b", "a"));
  });
});

test("the fallback of a lookup is no key", async () => {
  const list = variable("items", "type = list(map(string))");
  const value = 'lookup(ITEM, "name", "main")';
  expect(await outcomeOf(list, value, ["b", "main"])).toEqual(refused("unseen-inputs"));
  expect(await outcomeOf(list, value, ["b", "a"])).toEqual(keyedBy("b", "a"));
});

test("a URL with a password is not taken from the state", async () => {
  expect(await outcomeOf(UNSEEN, "ITEM", ["https://u:hunter2@a"])).toEqual(refused("unseen-inputs"));
});

describe("a provider's own spelling", () => {
  const location = ["azurerm_resource_group", "location"];

  test("is matched with what was written", async () => {
    expect(await outcomeOf(items("West Europe"), "ITEM", ["westeurope"], ...location)).toEqual(keyedBy("West Europe"));
    expect(await outcomeOf(items("logs"), "ITEM", ["b/logs"])).toEqual(keyedBy("logs"));
  });

  test("is no key for a list that is not in sight", async () => {
    expect(await outcomeOf(UNSEEN, "ITEM", ["westeurope"], ...location)).toEqual(refused("unseen-inputs"));
  });

  test("is not told from another item by guessing", async () => {
    expect(await outcomeOf(items("web"), "ITEM", ["web.example.com"])).toEqual(refused("state-disagrees"));
  });
});
