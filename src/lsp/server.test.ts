import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { run } from "../../testdata/harness/toolchain.ts";
import { readTree, repositoryOf, scratch, writeTree } from "../../testdata/harness/tree.ts";
import { BIN } from "../../testdata/lsp/client.js";
import { EAGER, editor, LAZY, withoutBom } from "./testing/editor.ts";

const block = (name) => `resource "terraform_data" "${name}" {
  count = length(var.names)
  input = { name = var.names[count.index], note = "é😀" }
}
`;
const names = (list) => `variable "names" {\n  type    = list(string)\n  default = ${list}\n}\n`;
const FIXES = ["quickfix", "source"];
const FILES = {
  "main.tf": block("user"),
  "outputs.tf": 'output "ids" { value = terraform_data.user[*].id }\n',
  "variables.tf": names('["b", "a"]'),
};

function fixedByCli(files) {
  const dir = repositoryOf(files);
  expect(run(process.execPath, [BIN, "fix"], { cwd: dir }).status).toBe(0);
  expect(readTree(dir)).toHaveProperty(["moved.tf"]);
  return readTree(dir);
}

it.each([
  ["plain files", (text) => text, LAZY],
  ["a client that does not resolve", (text) => text, EAGER],
  ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`, LAZY],
  ["no final newline", (text) => text.trimEnd(), LAZY],
])("gives the bytes that the command line does, with %s", async (_, save, capabilities) => {
  const files = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)]));
  const client = await editor(files, capabilities);
  expect(await client.type("main.tf", withoutBom(files["main.tf"]))).toMatchObject([
    { code: "count-to-for-each", severity: 2 },
  ]);
  const actions = await client.actions("main.tf", ["quickfix"]);
  expect(actions).toHaveLength(1);
  await client.apply(actions[0]);
  expect(readTree(client.dir)).toEqual(fixedByCli(files));
});

it("fixes all, in an unsaved buffer and into a moved.tf that exists", async () => {
  const files = { ...FILES, "moved.tf": "# Moves.\n" };
  const unsaved = `${block("user")}\n${block("group")}`;
  const client = await editor(files);
  expect(await client.type("main.tf", unsaved)).toHaveLength(2);
  const [action] = await client.actions("main.tf", ["source.fixAll"]);
  await client.apply(action);
  expect(readTree(client.dir)).toEqual(fixedByCli({ ...files, "main.tf": unsaved }));
});

it("edits a buffer that was opened through a link", async () => {
  const link = path.join(scratch(), "link");
  fs.symlinkSync(repositoryOf(FILES), link, "junction");
  const client = await editor(FILES, LAZY, link);
  await client.type("main.tf", FILES["main.tf"]);
  await client.apply((await client.actions("main.tf", FIXES))[0]);
  expect(readTree(link)).toEqual(fixedByCli(FILES));
});

it("follows other buffers, and files that change on disk", async () => {
  const client = await editor(FILES);
  const hasSeverity = (severity) => (params) => params.diagnostics[0]?.severity === severity;
  await client.type("main.tf", FILES["main.tf"]);
  const twice = names('["b", "a", "a"]');

  let seen = client.next("main.tf", hasSeverity(3));
  await client.type("variables.tf", twice);
  await seen;
  expect(await client.actions("main.tf", FIXES)).toEqual([]);

  seen = client.next("main.tf", hasSeverity(2));
  await client.connection.sendNotification("textDocument/didClose", {
    textDocument: { uri: client.uriOf("variables.tf") },
  });
  await seen;

  seen = client.next("main.tf", hasSeverity(3));
  writeTree(client.dir, { "variables.tf": twice });
  const changes = [{ uri: client.uriOf("variables.tf"), type: 2 }];
  await client.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
  expect(await seen).toMatchObject([{ code: "count-to-for-each" }]);
});

it("works an edit out from the code as it is when the action is chosen", async () => {
  const client = await editor(FILES);
  await client.type("main.tf", FILES["main.tf"]);
  const [action] = await client.actions("main.tf", FIXES);

  await client.type("main.tf", "");
  await expect(client.resolve(action)).rejects.toThrow(/no longer applies/);

  const changed = {
    "main.tf": `# Users.\n${FILES["main.tf"]}`,
    "more.tf": 'output "one" { value = terraform_data.user[0].id }\n',
  };
  await client.type("main.tf", changed["main.tf"]);
  writeTree(client.dir, { "more.tf": changed["more.tf"] });
  await client.apply(action);
  expect(readTree(client.dir)).toEqual(fixedByCli({ ...FILES, ...changed }));
});

it.each(["main.tf", "outputs.tf"])("offers no edit while a block in %s is half typed", async (name) => {
  const client = await editor(FILES, EAGER);
  await client.type("main.tf", FILES["main.tf"]);
  const typed = 'output "x" {\n  value = "a${terraform_data.user[0].id}"\n}';
  for (let length = 1; length < typed.length; length++) {
    await client.type(name, FILES[name] + typed.slice(0, length));
    expect(await client.actions("main.tf", FIXES), typed.slice(0, length)).toEqual([]);
  }
  await client.type(name, FILES[name] + typed);
  expect(await client.actions("main.tf", FIXES)).toHaveLength(2);
});

it("shows a fault in the configuration, and offers nothing to a client that cannot create files", async () => {
  const client = await editor(FILES, {});
  await client.type("main.tf", FILES["main.tf"]);
  expect(await client.actions("main.tf", FIXES)).toEqual([]);
  await client.type(".tfmod.hcl", "exlude = []");
  expect(await client.type("main.tf", FILES["main.tf"])).toMatchObject([
    { message: expect.stringMatching(/^\.tfmod\.hcl:1: /) },
  ]);
});
