import { beforeAll, describe, expect, test } from "vitest";
import { HclFile } from "./file.ts";
import { loadParser } from "./parser.ts";
import { SourceError } from "./source-error.ts";

const source = `\ufeff# }\r\nresource "a" b {\r\n\tx = "}\${"😀{"}" /* } */\r\n\ty = <<E\r\n}\r\nE\r\n\tinner { z = 1 }\r\n}\r\nlocals {}`;

function errorOf(read) {
  try {
    read();
  } catch (error) {
    expect(error).toBeInstanceOf(SourceError);
    return `${error.position.line}:${error.position.column}: ${error.message}`;
  }
  return "no error";
}

describe("outline, with no parser loaded", () => {
  test("finds blocks past braces in strings, comments and heredocs", () => {
    const file = new HclFile("main.tf", source);
    expect(file.outline).toMatchObject([
      { type: "resource", labels: ["a", "b"], start: 6 },
      { type: "locals", labels: [] },
    ]);
    expect(file.slice(file.outline[1])).toBe("locals {}");
  });

  test.each([
    ["a {\n  b = “secret”\n}", "2:7: curly quote"],
    ['a {\n  b = "secret”\n}', "2:14: curly quote"],
    ["a {\n  b = 'secret'\n}", "2:7: strings take double quotes"],
    ["a {\n<<<<<<< HEAD\n}", "2:1: merge conflict marker"],
    ["a {\n=======\n}", "2:1: merge conflict marker"],
    ["a {}\n>>>>>>> main\n", "2:1: merge conflict marker"],
    ["a {\n  b {\n}", '1:3: this "{" is not closed'],
    ["a {\n  b = [1\n}", '2:7: this "[" is not closed'],
    ["a {}\n}", '2:1: this "}" closes nothing'],
    ['a {\n  b = "secret\n}', "2:7: this string is not closed"],
    ["a {\n  b = <<E\nsecret\n}\n", "2:7: this heredoc is not closed"],
    ["/* secret", "1:1: this comment is never closed"],
    ["a\0 \0{\0", "1:2: NUL byte"],
    ["a {\r}", "1:4: carriage return"],
    ["a\u00a0{}", "1:2: non-breaking"],
    ["a {\n  b = # secret\n}", '2:5: no value after "="'],
    ['\ufeffb = "secret"', "1:1: an argument cannot stand outside a block"],
    ["a {} b {}", "1:6: unexpected name"],
    ['a "${secret}" {}', "1:3: unexpected template"],
    [`a {\nb = ${"[".repeat(100_000)}`, "nested more than 100 deep"],
  ])("explains bad input %#", (text, expected) => {
    const error = errorOf(() => new HclFile("main.tf", text).outline);
    expect(error).toContain(expected);
    expect(error).not.toContain("secret");
  });
});

describe("parsing", () => {
  beforeAll(loadParser);

  test("gives each block once, with ranges in the file", () => {
    const file = new HclFile("main.tf", source);
    const block = file.block(file.outline[0]);
    expect(file.body.blocks[0]).toBe(block);
    expect(file.body.blocks).toMatchObject(file.outline);
    expect(file.text[block.open]).toBe("{");
    expect([...block.attributes, ...block.blocks].map((item) => file.slice(item))).toEqual([
      'x = "}${"😀{"}"',
      "y = <<E\r\n}\r\nE",
      "inner { z = 1 }",
    ]);
  });

  test("parses only the block that is asked for, and remembers an error", () => {
    const file = new HclFile("main.tf", "a {\n  b = 1 1\n}\nc {}\n");
    expect(file.block(file.outline[1]).type).toBe("c");
    const errors = [() => file.block(file.outline[0]), () => file.body].map((read) => {
      try {
        read();
      } catch (error) {
        return error;
      }
    });
    expect(errors[0].position).toEqual({ line: 2, column: 9 });
    expect(errors[1]).toBe(errors[0]);
  });

  test("gives blocks with the same text their own ranges and strings", () => {
    const file = new HclFile("main.tf", 'a {\n  b = ["c"]\n}\na {\n  b = ["d"]\n}\n');
    const items = file.body.blocks.map(({ attributes }) => attributes[0].value.items[0]);
    expect(items.map((item) => [item.value, file.slice(item)])).toEqual([
      ["c", '"c"'],
      ["d", '"d"'],
    ]);
  });

  test("tells a block's own arguments from keys, strings and references", () => {
    const text =
      "locals { z = 1 }\nlocals {\n  a = {\n    b = 1\n  }\n  /* c */ d = <<E\ne = 1\nE\n  # f\n  名 = local.g\n}";
    const file = new HclFile("main.tf", text);
    const set = file.outline.map((block) => [..."abcdefgz名"].filter((name) => file.attribute(block, name)));
    expect(set).toEqual([["z"], ["a", "d", "名"]]);
  });

  test("parses an argument without its block, to the tree that the block then has", () => {
    const file = new HclFile("main.tf", "a {\n  b = <<-E\n  ${c}\n  E\n  d = [1] # e\n  f {\n    g = 1\n  }\n}\n");
    const [outline] = file.outline;
    const [b, d] = file.attributes(outline);
    const first = b.value;
    expect(file.isParsed(outline)).toBe(false);
    const whole = file.block(outline).attributes;
    expect(whole).toEqual(new HclFile("main.tf", file.text).body.blocks[0].attributes);
    expect(whole.map(({ start, end }) => [start, end])).toEqual([b, d].map(({ start, end }) => [start, end]));
    expect(whole[0].value).toBe(first);
    expect(whole[1].value).toBe(d.value);
  });

  test.each(["b = 1 +", "b = 1\n  b = 2", "b = c\n  ? 1 : 2"])(
    "gives an argument the error of its block: %j",
    (lines) => {
      const open = () => new HclFile("main.tf", `a {\n  ${lines}\n}\n`);
      const file = open();
      expect(errorOf(() => file.attribute(file.outline[0], "b").value)).toBe(errorOf(() => open().body));
    },
  );

  test("finds an error in any block from its tokens alone", () => {
    const file = new HclFile("main.tf", "c {}\na {\n  b = 1 d = 2\n}\n");
    expect(errorOf(() => file.checkTokens())).toContain("3:9: unexpected name");
  });

  test("refuses a block of too many tokens before it is parsed", () => {
    const file = new HclFile("main.tf", `\nlocals {\n  a = [${"1,".repeat(250_000)}]\n}\n`);
    expect(errorOf(() => file.body)).toContain("2:1: this block or value has more than 500,000 tokens");
  });

  test("reads names that end in a combining mark", () => {
    expect(new HclFile("a.tf", "a {\n  b1\u0301 = c-\u0301\n}").body.blocks[0].attributes[0].name).toBe("b1\u0301");
  });

  test("takes keywords and any script as names", () => {
    const { attributes } = new HclFile("a.tfvars", "for = 1\nif = in\nnull = 2\n名-é = 3").body;
    expect(attributes.map(({ name }) => name)).toEqual(["for", "if", "null", "名-é"]);
  });

  test.each([
    ["x = 1 y = 2", "1:7: unexpected name"],
    ["b {\n  x = 1 y = 2\n}", "2:9: unexpected name; each argument ends its line"],
    ["x = 1\nx = 2", '2:1: the argument "x" is set twice'],
    ["b {\n  x = 1\n  x = 2\n}", '3:3: the argument "x" is set twice'],
    ["b { x = 1\n}", "1:10: unexpected line break"],
    ["b { c {} }", "1:5: unexpected name"],
    ["b {\n  x = 1 +\n  2\n}", "2:10: unexpected line break"],
    ["x = a[\n*]", '2:2: unexpected "]"'],
    ['x = "${}"', "1:8: unexpected"],
    ['x = "%{ if a }"', "1:15: unexpected end of template; a directive lacks"],
    ['x = "C:\\dir"', "1:8: invalid escape"],
    ["x = { a = 1 b = 2 }", "1:13: unexpected name"],
    ["x = [\n  1,\n  2\n  3,\n]", "4:3: unexpected number"],
    ["b {\n  x\n  y = 1\n}", "2:4: unexpected line break"],
    ["x = 0x1f", "1:6: unexpected name"],
    ["x = a.0.1", "1:7: dotted indexes"],
    ["x = a::b", "1:6: unexpected"],
    ['x = "%{ ifa }%{ endif }"', "1:9: unexpected name"],
    ["x = { a = 1 (b) = 2 }", '1:13: unexpected "("'],
    ["b {\n  x = a ? b\n  y = 1\n}", "2:12: unexpected line break"],
    ["x = {\n  a = 1 +\n  2\n}", "2:10: unexpected line break"],
    ["x = [a!b, c]", '1:7: unexpected "!"'],
    ["x = a.*.*", '1:9: unexpected "*"'],
    ["x = <<E\nE", "1:5: this heredoc is not closed"],
    [`x = 1${" + 1".repeat(100_000)}`, "more than 1000 operators"],
  ])("rejects invalid syntax %#", (text, expected) => {
    expect(errorOf(() => new HclFile("a.hcl", text).body)).toContain(expected);
  });

  test.each([
    ['"${'.repeat(50) + "a" + '}"'.repeat(50)],
    ["f(".repeat(100) + ")".repeat(100)],
    [`a${" ? a : a".repeat(1000)}`],
    [`a${" + a".repeat(1000)}`],
    [`a${"[*]".repeat(500)}`],
  ])("parses input at the limits %#", (text) => {
    expect(new HclFile("a.hcl", `x = ${text}`).body.attributes[0].end).toBe(text.length + 4);
  });
});

describe("text", () => {
  test("tells positions, line ends and indents", () => {
    const file = new HclFile("main.tf", source);
    const inner = source.indexOf("inner");
    expect([file.position(1), file.position(inner)]).toEqual([
      { line: 1, column: 1 },
      { line: 7, column: 2 },
    ]);
    expect([file.eol, file.indentUnit, file.indentAt(inner + 3), file.indentAt(8)]).toEqual(["\r\n", "\t", "\t", ""]);
  });

  test("takes no indent from comments or heredocs", () => {
    expect(new HclFile("a.hcl", "/*\na {\n    b\n*/\nx = <<E\na {\n    b\nE\n").indentUnit).toBe("  ");
  });

  test("finds comments, and not their look-alikes", () => {
    const file = new HclFile("a.hcl", '# a\r\nx = ["# no", /* b */ "${1 /* c */}"] // d\r\n');
    const texts = (range) => file.comments(range).map((comment) => file.slice(comment));
    expect(texts({ start: 0, end: file.text.length })).toEqual(["# a", "/* b */", "/* c */", "// d"]);
    expect(texts({ start: 1, end: file.text.indexOf(" c ") })).toEqual(["/* b */"]);
  });

  test.each([
    ["# far\n\n# a\r\n  // b\n/* c\n * d */\n", ["a", "b", "c", "d"]],
    ["\ufeff# a\n", ["a"]],
    ["x {} # trailing\n# a\n", ["a"]],
    ["# a\n\n", []],
  ])("reads the comments above %#", (above, expected) => {
    expect(new HclFile("a.tf", `${above}b {}`).commentsAbove(above.length)).toEqual(expected);
  });
});
