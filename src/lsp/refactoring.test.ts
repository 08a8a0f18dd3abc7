import { expect, it } from "vitest";
import { tfmod } from "../../testdata/harness/cli.ts";
import { readTree, repositoryOf } from "../../testdata/harness/tree.ts";
import { EAGER, editor, LAZY, withoutBom } from "./testing/editor.ts";

const FILES = {
  "main.tf": `resource "terraform_data" "this" {
  input = ["é😀", var.size, module.store.id]
}

module "store" {
  source = "./store"
  size   = var.size
}
`,
  "variables.tf": 'variable "size" {}\n',
  "outputs.tf": 'output "id" {\n  value = terraform_data.this.id\n}\n',
  "terraform.tfvars": "size = 1\n",
  "store/main.tf": 'variable "size" {}\n\noutput "id" {\n  value = var.size\n}\n',
};

const onWindows = Object.fromEntries(
  Object.entries(FILES).map(([name, text]) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
);

function byCli(files, line) {
  const dir = repositoryOf(files);
  expect(tfmod(dir, line).status).toBe(0);
  return readTree(dir);
}

/** Sends a request for the place where `text` first ends in a file. */
function ask(client, method, name, text, more = {}) {
  const lines = FILES[name].slice(0, FILES[name].indexOf(text) + text.length).split("\n");
  const position = { line: lines.length - 1, character: lines.at(-1).length };
  return client.connection.sendRequest(`textDocument/${method}`, {
    textDocument: { uri: client.uriOf(name) },
    position,
    ...more,
  });
}

it.each([
  ["outputs.tf", "terraform_data.th", "terraform_data.this new", onWindows],
  ["main.tf", "var.size", "var.size new"],
  ["main.tf", "  si", "var.size new --dir store"],
  ["main.tf", "store.id", "output.id new --dir store"],
  ["main.tf", 'module "st', "module.store new"],
  ["terraform.tfvars", "s", "var.size new", onWindows],
])("renames from %s at %s as the command line does", async (name, text, line, files = FILES) => {
  const client = await editor(files);
  await client.type("main.tf", withoutBom(files["main.tf"]));
  await client.apply({ edit: await ask(client, "rename", name, text, { newName: "new" }) });
  expect(readTree(client.dir)).toEqual(byCli(files, `rename ${line}`));
});

it("prepares a rename only on a name, and gives the reason for a refusal", async () => {
  const client = await editor(FILES);
  expect(await ask(client, "prepareRename", "main.tf", "var.si")).toEqual({
    placeholder: "size",
    range: { start: { line: 1, character: 22 }, end: { line: 1, character: 26 } },
  });
  expect(await ask(client, "prepareRename", "main.tf", "inp")).toBeNull();
  expect(await ask(client, "prepareRename", "main.tf", '"./st')).toBeNull();
  await expect(ask(client, "rename", "main.tf", "var.si", { newName: "count" })).rejects.toThrow(/reserves the name/);
});

it("gives no rename without its moves to an editor that cannot create files", async () => {
  const client = await editor(FILES, {});
  await expect(ask(client, "rename", "main.tf", '"th', { newName: "new" })).rejects.toThrow(/cannot create/);
});

it("finds references in other files and unsaved buffers", async () => {
  const client = await editor(FILES);
  await client.type("more.tf", "locals {\n  size = var.size\n}\n");
  const places = async (includeDeclaration) => {
    const found = await ask(client, "references", "variables.tf", '"si', { context: { includeDeclaration } });
    return found.map(({ uri, range }) => `${uri.split("/").at(-1)}:${range.start.line}:${range.start.character}`);
  };
  const uses = ["main.tf:1:22", "main.tf:6:15", "more.tf:1:13", "terraform.tfvars:0:0"];
  expect(await places(false)).toEqual(uses);
  expect(await places(true)).toEqual([...uses, "variables.tf:0:10"]);
});

it.each([
  [FILES, LAZY],
  [onWindows, EAGER],
])("extracts a selection as the command line does", async (files, capabilities) => {
  const client = await editor(files, capabilities);
  await client.type("main.tf", withoutBom(files["main.tf"]));
  expect(await client.actions("main.tf", ["refactor"], 0)).toEqual([]);
  const [action] = await client.actions("main.tf", ["refactor"], 4);
  expect(action.title).toBe("Extract terraform_data.this into module.data");
  await client.apply(action);
  expect(readTree(client.dir)).toEqual(byCli(files, "extract terraform_data.this --module data"));
});
