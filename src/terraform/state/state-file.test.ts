import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { SourceError } from "../../hcl/source-error.ts";
import { parseState, readLocalState } from "./state-file.ts";
import { MAX_STATE_BYTES } from "./state-json.ts";

const json = (document) => Buffer.from(JSON.stringify(document, null, 2));
const stored = (instances, resource = {}) =>
  json({ version: 4, serial: 1, resources: [{ mode: "managed", type: "aws_x", name: "a", instances, ...resource }] });
const attributesOf = (bytes) => parseState(bytes, "s").instances("", "aws_x.a")[0].attributes.entries;

describe("parseState", () => {
  it("skips deposed objects", () => {
    const file = stored([
      { index_key: 0, deposed: "00aa", attributes: {} },
      { index_key: 1, attributes: {} },
    ]);
    const instance = { mode: "managed", type: "aws_x", name: "a", values: {} };
    const resources = [
      { ...instance, index: 0, deposed_key: "00aa" },
      { ...instance, index: 1 },
    ];
    const shown = json({ format_version: "1.0", values: { root_module: { resources } } });
    for (const bytes of [file, shown]) {
      expect(
        parseState(bytes, "s")
          .instances("", "aws_x.a")
          .map(({ key }) => key),
      ).toEqual([1]);
    }
  });

  it("does not take a map with the keys type and value for a wrapped value", () => {
    const attributes = attributesOf(
      stored([{ attributes: { a: { type: "web", value: "x" }, b: { type: "string", value: "x" } } }]),
    );
    expect([attributes.get("a").kind, attributes.get("b").kind]).toEqual(["object", "unknown"]);
  });

  it("marks a whole collection when a path steps into it by value", () => {
    const step = { type: "index", value: { value: { key: "k" }, type: ["object", { key: "string" }] } };
    const sensitive_attributes = [[{ type: "get_attr", value: "rules" }, step]];
    const attributes = attributesOf(
      stored([{ attributes: { rules: [{ key: "k" }], name: "n" }, sensitive_attributes }]),
    );
    expect([attributes.get("rules").sensitive, attributes.get("name").sensitive]).toEqual([true, undefined]);
  });

  it("spells module keys as the model does", () => {
    const state = parseState(stored([{ attributes: {} }], { module: 'module.m["a\\u00a0\\"b"].module.n[0]' }), "s");
    expect(state.instances('module.m["a\u00a0\\"b"].module.n[0].', "aws_x.a")).toHaveLength(1);
  });

  it("reads a BOM, CRLF and the JSON of an empty state", () => {
    const text = `\ufeff${stored([{ attributes: {} }])
      .toString()
      .replaceAll("\n", "\r\n")}`;
    expect(parseState(Buffer.from(text), "s").resources).toHaveLength(1);
    expect(parseState(json({ format_version: "1.0" }), "s").resources).toEqual([]);
  });

  const whole = stored([{ attributes: { password: "hunter2" } }]);
  it("reads the UTF-16 that PowerShell writes", () => {
    expect(parseState(Buffer.from(`\ufeff${whole}`, "utf16le"), "s").resources).toHaveLength(1);
  });

  it.each([
    ["nothing", Buffer.from("\n"), /empty/],
    ["a truncated file", whole.subarray(0, whole.indexOf("hunter2") + 7), /cut short/],
    ["damaged JSON", Buffer.from('{"password": hunter2}'), /damaged/],
    ["Latin-1", Buffer.from('{"password": "hunter2é"}', "latin1"), /UTF-8/],
    ["a binary plan", Buffer.from("PK\x03\x04\x14\0hunter2"), /terraform show -json/],
    ["the log of a plan", Buffer.from('{"@level":"info"}\n{"@level":"hunter2"}\n'), /-out/],
    ["HCL", Buffer.from('password = "hunter2"'), /not JSON/],
    ["an encrypted state", json({ serial: 1, encrypted_data: "hunter2", encryption_version: "v0" }), /encrypted/],
    ["format 3", json({ version: 3, serial: 1, modules: [] }), /0\.11/],
    ["format 5", json({ version: 5, serial: 1 }), /newer/],
    ["the backend's record", json({ version: 3, backend: { config: "hunter2" } }), /backend's settings/],
    ["other JSON", json(["hunter2"]), /neither a state nor a plan/],
    ["provider schemas", json({ format_version: "1.0", provider_schemas: {} }), /neither a state nor a plan/],
    ["a wrong layout", json({ version: 4, resources: ["hunter2"] }), /damaged/],
  ])("says what is wrong with %s, without quoting it", (_, bytes, message) => {
    const parse = () => parseState(bytes, "s");
    expect(parse).toThrow(SourceError);
    expect(parse).toThrow(message);
    expect(parse).not.toThrow(/hunter2/);
  });
});

it("takes a missing or empty local state for none, and refuses a huge one unread", () => {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "tfmod-state-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const file = path.join(dir, "terraform.tfstate");
  expect(readLocalState(file)).toBeUndefined();
  fs.writeFileSync(file, "");
  expect(readLocalState(file)).toBeUndefined();
  fs.truncateSync(file, MAX_STATE_BYTES + 1);
  expect(() => readLocalState(file)).toThrow(/limit of 256 MiB/);
});
