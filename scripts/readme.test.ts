import fs from "node:fs";
import { expect, test } from "vitest";
import { run } from "../testdata/harness/toolchain.ts";

const readme = fs.readFileSync("README.md", "utf8");
const fenced = (language: string) =>
  Array.from(readme.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")), ([, text]) => text);

test("the docs show what the README's first command prints", () => {
  const args = /node (bin\/tfmod\.js .*?) +#/.exec(readme)![1]!.split(" ");
  const { status, stdout, stderr } = run(process.execPath, args);
  expect(status).toBe(0);
  expect(fs.readFileSync("docs/reports.md", "utf8")).toContain(stderr);
  expect(fenced("diff").map((excerpt) => stdout.includes(excerpt!))).toEqual([true, true]);
});

test("the README links to every page", () => {
  const linked = Array.from(readme.matchAll(/^\| \[.*?\]\(docs\/(.*?)\)/gm), ([, name]) => name);
  expect(linked.sort()).toEqual(fs.readdirSync("docs").sort());
});
