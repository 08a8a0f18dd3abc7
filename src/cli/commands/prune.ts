import { defineCommand } from "../command.ts";
import { REFACTORING_OPTIONS } from "../options.ts";

export const pruneCommand = defineCommand({
  command: "prune",
  describe: "Delete the moves and guards that every deployment has applied",
  builder: (yargs) =>
    yargs
      .options(REFACTORING_OPTIONS)
      .example("$0 prune", "Pull the state of each workspace")
      .example("$0 prune --state dev.tfstate --state prod.tfstate", "Go by these states"),
  run: async (args) => (await import("../run-prune.ts")).runPrune(args),
});
