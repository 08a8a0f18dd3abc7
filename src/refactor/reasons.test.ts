import fs from "node:fs";
import { expect, test } from "vitest";
import { REASONS } from "./reasons.ts";

const read = (file) => fs.readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");

test("docs/refusals.md has the table of reasons", async () => {
  const rows = Object.entries(REASONS).map(([reason, meaning]) => `| \`${reason}\` | ${meaning} |\n`);
  const [introduction] = read("docs/refusals.md").split("| Reason |");
  const page = `${introduction}| Reason | Meaning |\n|---|---|\n${rows.toSorted().join("")}`;
  await expect(page).toMatchFileSnapshot("../../docs/refusals.md");
});

test("the other pages name only reasons that exist", () => {
  const pages = ["docs", "codemods"].flatMap((folder) =>
    fs.readdirSync(new URL(`../../${folder}`, import.meta.url), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const tables = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) => read(page).match(/^\| Reason +\|.*\n(\|.*\n)+/gm) ?? []);
  const named = tables.flatMap((table) =>
    table.match(/^\|[^|]*/gm).flatMap((cell) => cell.match(/(?<=`)[a-z-]+(?=`)/g) ?? []),
  );
  expect(named).not.toEqual([]);
  expect(named.filter((reason) => !(reason in REASONS))).toEqual([]);
});
