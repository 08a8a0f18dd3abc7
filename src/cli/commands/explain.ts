import { codemods } from "../../../codemods/index.ts";
import { defineCommand } from "../command.ts";
import { CODEMOD_IDS } from "../options.ts";
import { readPackageFile } from "../package-file.ts";
import { print } from "../terminal.ts";

function listOfCodemods(): string {
  const width = Math.max(...CODEMOD_IDS.map((id) => id.length));
  const rows = codemods.map(({ id, summary }) => `  ${id.padEnd(width)}  ${summary}\n`);
  return `Codemods:\n${rows.join("")}\nRun tfmod explain ID to read about one.\n`;
}

export const explainCommand = defineCommand({
  command: "explain [codemod]",
  describe: "List the codemods, or print the page of one",
  builder: (yargs) =>
    yargs
      .positional("codemod", { type: "string", choices: CODEMOD_IDS })
      .example("$0 explain count-to-for-each", "Why, before and after, and refusals"),
  async run({ codemod }) {
    await print("stdout", codemod ? readPackageFile(`codemods/${codemod}/README.md`) : listOfCodemods());
    return 0;
  },
});
