import fs from "node:fs";
import { codemods } from "../../codemods/index.ts";
import { choice } from "./arguments.ts";
import { section } from "./help.ts";

export function explain(id: string | undefined): string {
  if (id === undefined) {
    const rows = codemods.map((codemod) => [codemod.id, codemod.summary] as const);
    return `${section("Codemods", rows)}\nRun tfmod explain ID to read about one.\n`;
  }
  const ids = codemods.map((codemod) => codemod.id);
  return fs.readFileSync(new URL(`../../codemods/${choice("codemod", id, ids)}/README.md`, import.meta.url), "utf8");
}
