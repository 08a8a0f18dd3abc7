import { defineCommand, flag, single } from "../command.ts";
import { REFACTORING_OPTIONS } from "../options.ts";
import { UsageError } from "../usage-error.ts";

function compile(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export const renameCommand = defineCommand({
  command: "rename <from> <to>",
  describe: "Rename a block or a local, with all that refers to it",
  builder: (yargs) =>
    yargs
      .positional("from", { ...single("An address, such as aws_vpc.main or var.size"), demandOption: true })
      .positional("to", { ...single("The new address, or only the new name"), demandOption: true })
      .nargs({ from: 1, to: 1 })
      .options({
        pattern: flag("FROM is a regular expression for names, and TO its replacement"),
        "no-guard": flag("Do not keep the old name of a root's variable declared"),
        ...REFACTORING_OPTIONS,
      })
      .example("$0 rename aws_db_instance.db aws_db_instance.primary", "Rename one resource")
      .example("$0 rename --pattern - _", "Change dashes to underscores in every name"),
  async run(args) {
    const [{ runRefactoring }, { rename, renameMatching }] = [
      await import("../run.ts"),
      await import("../../refactor/rename/rename.ts"),
    ];
    const { from, to, pattern } = args;
    return runRefactoring(args, pattern ? renameMatching(compile(from), to) : rename(from, to));
  },
});
