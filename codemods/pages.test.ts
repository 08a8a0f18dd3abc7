import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { codemods } from "./index.ts";
import { fixOnly, withInterfaces } from "./testing/fix.ts";

/** The code under each "Before" heading, and under the "After" that follows it. JSON there is an interface's state. */
function examplesIn(page: string) {
  const sections = page.split(/^#{2,} (?=\w)/m);
  const fences = (section: string, language: string) =>
    [...section.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(([, code]) => code!);
  return sections.flatMap((section, at) => {
    if (!section.startsWith("Before\n")) return [];
    const after = sections[at + 1] ?? "";
    return [{ before: fences(section, "hcl")[0]!, after: fences(after, "hcl"), state: fences(after, "json")[0] }];
  });
}

describe.each(codemods.map((codemod) => [codemod.id, codemod] as const))("the page of %s", (id, codemod) => {
  test("has examples that are true", async () => {
    const examples = examplesIn(fs.readFileSync(new URL(`${id}/README.md`, import.meta.url), "utf8"));
    expect(examples).not.toEqual([]);
    for (const { before, after, state } of examples) {
      const options = state ? withInterfaces("appliance", [JSON.parse(state)]) : {};
      const { changes, errors } = await fixOnly(codemod, { "main.tf": before }, options);
      expect(errors).toEqual([]);
      // One fence for each file, in the order of their names.
      expect(Object.values(changes)).toEqual(after);
    }
  });
});
