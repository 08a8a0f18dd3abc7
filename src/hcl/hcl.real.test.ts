import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { run, tools } from "../../testdata/harness/toolchain.ts";
import { applyEdits } from "./edit.ts";
import { parseExpression } from "./expression-text.ts";
import { HclFile } from "./file.ts";
import { loadParser } from "./parser.ts";
import { quote } from "./quote.ts";

beforeAll(loadParser);

const unformatted = `resource "a" "b" {
count = 1 # one
e\u0301名 = "👩‍👩‍👧" # two
text = <<-E
    kept \${a}
  E
after_the_heredoc = { a = 1 }
list = concat([{
a = 1
"long key" = f(<<E
x
E
)
}], [
2, // three
333, /* four */ # five
])
/* six
   seven */
inner { a = 1 }
dynamic "c" {
x = "a\${f(
1
)}"
# eight
yy = 2
}
}
`;

describe.each(["terraform", "tofu"])("%s", (tool) => {
  const real = test.skipIf(!tools.includes(tool));

  function inFolder() {
    const cwd = mkdtempSync(join(tmpdir(), "tfmod-hcl-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    return (text, ...args) => {
      writeFileSync(join(cwd, "main.tf"), text);
      const result = run(tool, args, { cwd });
      expect(result.status, result.stdout + result.stderr).toBe(0);
      return result.stdout;
    };
  }

  real.each(["\n", "\r\n"])("lays out edits as fmt does, with %j", (eol) => {
    const fmt = (input) => run(tool, ["fmt", "-"], { input }).stdout;
    const formatted = fmt(unformatted.replaceAll("\n", eol));
    expect(applyEdits(new HclFile("a.tf", eol), [{ start: 0, end: eol.length, text: unformatted }])).toBe(formatted);
    for (const [old, text] of [
      ["count", "for_each"],
      ["1", "[\n1,\n]"],
      ["333", "3"],
      ["# eight", "z = 3"],
    ]) {
      const start = formatted.indexOf(old);
      const edited = applyEdits(new HclFile("a.tf", formatted), [{ start, end: start + old.length, text }]);
      expect(edited).toBe(fmt(formatted.replace(old, text.replaceAll("\n", eol))));
    }
  });

  real(
    "reads heredocs to the same values",
    () => {
      const heredocs = ["<<E\r\n a\r\nE\r\n", "<<-E\r\n   a\r\n\r\n  b\r\n  E\r\n", "<<-E\n\t a\n \n\t\t$${b}\\n\nE\n"];
      const config = `output "a" {\n value = [${heredocs.join(",")}]\n}\n`;
      const terraform = inFolder();
      terraform(config, "apply", "-auto-approve");
      expect(heredocs.map((text) => parseExpression(text, "test").value)).toEqual(
        JSON.parse(terraform(config, "output", "-json", "a")),
      );
    },
    60_000,
  );

  real(
    "moves instances to quoted keys",
    () => {
      const keys = ["${a}", "$${a}", "$$${", "%{if}", "%%{", "$%{", "$", '"\\n', "a\r\n\t\x01\u202e", "😀", "${~"];
      const terraform = inFolder();
      terraform(`resource "terraform_data" "a" { count = ${keys.length} }`, "apply", "-auto-approve");
      const moves = keys.map(
        (key, index) => `moved {\nfrom = terraform_data.a[${index}]\nto = terraform_data.a[${quote(key)}]\n}\n`,
      );
      const config = `variable "keys" { type = set(string) }\nresource "terraform_data" "a" { for_each = var.keys }\n${moves.join("")}`;
      terraform(config, "plan", "-out=plan", `-var=keys=[${keys.map(quote)}]`);
      const changes = JSON.parse(terraform(config, "show", "-json", "plan")).resource_changes;
      expect(changes.map(({ index, change }) => [index, change.actions]).sort()).toEqual(
        keys.map((key) => [key, ["no-op"]]).sort(),
      );
    },
    60_000,
  );
});
