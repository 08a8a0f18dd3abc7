import { defineCommand, single } from "../command.ts";
import { REFACTORING_OPTIONS } from "../options.ts";

export const inlineCommand = defineCommand({
  command: "inline <call>",
  describe: "Put a local module's blocks in the place of its call",
  builder: (yargs) =>
    yargs
      .positional("call", { ...single("The call, as module.NAME"), demandOption: true })
      .options(REFACTORING_OPTIONS)
      .example("$0 inline module.network --dir envs/prod", "Do away with one call"),
  async run(args) {
    const [{ runRefactoring }, { inline }] = [
      await import("../run.ts"),
      await import("../../refactor/inline/inline.ts"),
    ];
    return runRefactoring(args, inline({ call: args.call }));
  },
});
