import { beforeAll, describe, expect, test } from "vitest";
import { HclFile } from "./file.ts";
import { loadParser } from "./parser.ts";

const fileOf = (content, path = "main.tf.json") => new HclFile(path, `\ufeff${JSON.stringify(content, null, 2)}`);
const valuesOf = ({ attributes }) => Object.fromEntries(attributes.map(({ name, value }) => [name, value]));

test("outlines blocks through arrays and comments, with no parser loaded", () => {
  const file = fileOf([{ "//": "note", resource: [{ a: { b: [{ c: "${d}" }, {}] } }] }, { locals: {} }]);
  expect(file.outline.map(({ type, labels }) => [type, ...labels].join())).toEqual([
    "resource,a,b",
    "resource,a,b",
    "locals",
  ]);
});

test.each([
  ['{\n  "a": secret\n}', "invalid JSON", 2],
  ['{\n  "a": 1,\n}', "invalid JSON", 3],
  ["{\n  “a”: 1\n}", "curly quote", 2],
  ["{\n<<<<<<< HEAD\n}", "merge conflict", 2],
  ['{\n"resource": "secret" }', "expected a JSON object", 2],
  ["[".repeat(100_000), "nested more than", 1],
])("explains bad JSON %#", (text, cause, line) => {
  const message = expect.stringMatching(new RegExp(`^(?!.*secret).*${cause}`));
  const position = expect.objectContaining({ line });
  expect(() => new HclFile("a.tf.json", text).outline).toThrow(expect.objectContaining({ message, position }));
});

describe("parsing", () => {
  beforeAll(loadParser);

  test("reads strings as templates, or as expressions where Terraform does", () => {
    const lifecycle = { ignore_changes: "all" };
    const b = { "//": "${", id: "${x.y}", n: -1.5, tags: { "${k}": 'a"${v}$${' }, depends_on: ["x.y[0]"], lifecycle };
    const file = fileOf({ resource: { a: { b } } });
    const [block] = file.body.blocks;
    const values = valuesOf(block);
    expect(values).toMatchObject({
      id: { kind: "template", passthrough: true },
      n: { value: -1.5 },
      tags: {
        entries: [{ key: { kind: "template" }, value: { parts: [{ value: 'a"' }, { name: "v" }, { value: "${" }] } }],
      },
      depends_on: { items: [{ kind: "index" }] },
    });
    expect(file.slice(values.id.parts[0])).toBe("x.y");
    expect(valuesOf(block.blocks[0]).ignore_changes).toMatchObject({ kind: "variable", name: "all" });
  });

  test("knows Terraform's nested blocks", () => {
    const b = { provisioner: [{ "local-exec": {} }], dynamic: { rule: { content: {} } }, constructor: {} };
    const { blocks } = fileOf({ terraform: { backend: { s3: {} } }, resource: { a: { b } } }).body;
    expect(blocks).toMatchObject([
      { blocks: [{ type: "backend", labels: ["s3"] }] },
      { blocks: [{ labels: ["local-exec"] }, { labels: ["rule"], blocks: [{ type: "content" }] }], attributes: [{}] },
    ]);
  });

  test("keeps defaults and variable values as they are written", () => {
    const [variable] = fileOf({ variable: { a: { type: "list(string)", default: ["${a}"] } } }).body.blocks;
    expect(valuesOf(variable)).toMatchObject({ type: { kind: "call" }, default: { items: [{ value: "${a}" }] } });
    expect(valuesOf(fileOf({ resource: "$${a}" }, "a.tfvars.json").body).resource.value).toBe("$${a}");
  });

  test("reads test files", () => {
    const file = fileOf({ run: { a: { assert: [{ condition: "${b.c}" }] } } }, "a.tftest.json");
    expect(valuesOf(file.body.blocks[0].blocks[0]).condition.kind).toBe("template");
  });

  test("points at a string that does not parse", () => {
    const position = { line: 3, column: 10 };
    expect(() => fileOf({ locals: { a: "${b" } }).body).toThrow(expect.objectContaining({ position }));
  });
});
