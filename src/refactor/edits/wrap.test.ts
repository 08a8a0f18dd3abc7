import { beforeAll, expect, test } from "vitest";
import { HclFile } from "../../hcl/file.ts";
import { loadParser } from "../../hcl/parser.ts";
import { argumentText } from "./wrap.ts";

beforeAll(loadParser);

const file = new HclFile("main.tf", "locals {\n\ta = 1\n}\n");
const long = (name: string) => `var.${name.repeat(50)}`;

test("a long conditional breaks inside parentheses, in the file's own indent", () => {
  expect(argumentText(file, "for_each", `${long("c")} ? { for x in ${long("l")} : x => x } : {}`)).toBe(
    `for_each = (\n\t\t${long("c")}\n\t\t? { for x in ${long("l")} : x => x }\n\t\t: {}\n\t)`,
  );
});

test.for([`toset(var.names)`, `concat(${long("a")}, /* both */ ${long("b")})`, `"${"a ? b : c ".repeat(20)}"`])(
  "what is short, has a comment or is one string stays on its line",
  (code) => expect(argumentText(file, "a", code)).toBe(`a = ${code}`),
);
