import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { repositoryOf } from "../../testdata/harness/tree.ts";
import { render } from "./index.ts";
import { AWKWARD, finding, full, options, outcome, saturated } from "./testing/samples.ts";
import { printable } from "./wording.ts";

test("writes one annotation for each error and finding", async () => {
  expect(await render("github", full, options)).toMatchInlineSnapshot(`
    "::error file=old/main.tf,line=3,col=1,title=tfmod::unclosed block
    ::notice file=main.tf,line=7,endLine=7,col=3,endColumn=28,title=count-to-for-each (fixed)::Removing a name changes every later user.%0AKeys come from var.names.
    ::notice file=main.tf,line=12,endLine=12,col=3,endColumn=28,title=count-to-for-each (fixed)::Removing a name changes every later user.
    ::notice file=net/main.tf,line=7,endLine=7,col=3,endColumn=28,title=interface-address-order (fixed)::The order is ignored.%0AUnsafe: the plan will update aws_network_interface.a (private_ip_list_enabled) in place.%0AApply this first, then shrink or destroy: the fix takes effect only once it is in the state. If the plan is empty, \`apply -refresh-only\` records it.
    ::error file=main.tf,line=20,endLine=22,title=count-to-for-each (list-shifted)::Removing a name changes every later user.%0ANext: Pass --applied HEAD.
    3 fixed (1 unsafe), 1 manual, 1 urgent, 1 error; 2 files changed.
    "
  `);
});

test("counts paths from the top of the repository", async () => {
  const cwd = path.join(repositoryOf({}), "infra");
  fs.mkdirSync(cwd);
  const findings = [finding({ file: path.join(cwd, "main.tf"), status: "fixable" })];
  expect(await render("github", outcome({ findings }), { ...options, cwd })).toMatch(/^::warning file=infra\/main.tf,/);
});

test.each([...AWKWARD, "##[error]a"])("%j starts no command and sets no property", async (text) => {
  const decode = (encoded: string) => encoded.replace(/%(0D|0A|3A|2C|25)/g, decodeURIComponent);
  const lines = (await render("github", saturated(text), options)).trimEnd().split(/[\r\n]/);
  expect(lines).toHaveLength(4);
  const [, properties, message] = /^::warning (.*?)::(.*)$/.exec(lines[1]!)!;
  const pairs = properties!.split(",").map((pair) => pair.split(/=(.*)/));
  expect(pairs.map(([name]) => name)).toEqual(["file", "line", "endLine", "col", "endColumn", "title"]);
  expect(printable(decode(pairs[0]![1]!))).toBe(printable(`${text}.tf`));
  expect(decode(message!)).toBe(`Key ${printable(text)} here.\n${printable(text)}`);
});
