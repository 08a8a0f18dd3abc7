import { beforeAll, describe, expect, test } from "vitest";
import { scratch, writeTree } from "../../../testdata/harness/tree.ts";
import { loadParser } from "../../hcl/parser.ts";
import { Repository } from "../repository/repository.ts";
import { Project } from "./project.ts";
import { referencesTo } from "./references.ts";

beforeAll(() => loadParser());

const output = (value) => `output "o" {\n  value = ${value}\n}\n`;
const inResource = (body) => `resource "other" "b" {\n${body}\n}\n`;

describe.each([true, false])("with the text filter set to %s, thing.a", (textFilter) => {
  function countIn(name, text) {
    const dir = scratch();
    writeTree(dir, { "thing.tf": 'resource "thing" "a" {}\n', [name]: text });
    const inputs = { paths: [dir], flags: [], workspaces: [], states: [], declared: [], env: {} };
    const module = new Project(Repository.around(dir, dir), { inputs, textFilter }).module(dir);
    return referencesTo(module, "thing.a").length;
  }

  test.each([
    ["main.tf", output("thing.a[0].id")],
    ["main.tf", output("resource.thing.a[0].id")],
    ["main.tf", output("(thing\n  .a)")],
    ["main.tf", output("thing. /* why */ a")],
    ["main.tf", output("<<E\n%{for x in thing.a}${x.id}%{endfor}\nE")],
    ["main.tf", output("[for thing in thing.a : thing.a]")],
    ["main.tf", output("{ (thing.a.id) = 1 }")],
    ["main.tf", "locals {\n  x = thing.a\n}\n"],
    ["main.tf", 'provider "p" {\n  host = thing.a[0].host\n}\n'],
    ["main.tf", 'check "c" {\n  data "d" "e" {\n    url = thing.a[0].url\n  }\n}\n'],
    ["main.tf", inResource('dynamic "thing" {\n for_each = thing.a\n content {\n x = thing.a\n }\n }')],
    ["main.tofu", output("thing.a")],
    ["override.tf", output("thing.a")],
    ["main.tf.json", '{ "output": { "o": { "value": "${thing.\\u0061[0]}" } } }'],
    ["main.tf.json", '{ "resource": { "other": { "b": { "depends_on": ["thing.a[0]"] } } } }'],
    ["main.tf.json", '{ "resource": { "other": { "b": { "lifecycle": { "replace_triggered_by": ["thing.a"] } } } } }'],
    ["main.tf.json", '{ "import": [{ "to": "thing.a[0]", "id": "x" }] }'],
    ["tests/a.tftest.hcl", 'run "r" {\n  assert {\n    condition = thing.a[0].ok\n  }\n}\n'],
  ])("is found once in %s: %j", (name, text) => {
    expect(countIn(name, text)).toBe(1);
  });

  test.each([
    ["main.tf", output('"thing.a $${thing.a}" # thing.a')],
    ["main.tf", output("[data.thing.a, var.thing.a, thing.a-b, thing.ab, module.m.thing.a]")],
    ["main.tf", inResource("provider = thing.a")],
    ["main.tf", inResource("lifecycle {\n ignore_changes = [thing.a]\n }")],
    [".hidden.tf", output("thing.a")],
    ["child/main.tf", output("thing.a")],
  ])("is not found in %s: %j", (name, text) => {
    expect(countIn(name, text)).toBe(0);
  });
});
