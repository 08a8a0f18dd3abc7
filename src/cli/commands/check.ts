import { defineCommand, flag } from "../command.ts";
import { CODEMOD_OPTIONS, DEPLOYMENT_OPTIONS, REPORT_OPTIONS } from "../options.ts";
import { runCheck } from "../run.ts";

export const checkCommand = defineCommand({
  command: "check [paths..]",
  describe: "Report what fix would change, and exit with 2 if there is any",
  builder: (yargs) =>
    yargs
      .positional("paths", { type: "string", array: true, describe: "Folders and files; . if there are none" })
      .options({
        strict: flag("Also fail on findings that need a person"),
        ...CODEMOD_OPTIONS,
        ...DEPLOYMENT_OPTIONS,
        ...REPORT_OPTIONS,
      })
      .example("$0 check main.tf", "This file, and what reads it")
      .example("$0 check --applied origin/main --format github", "Annotate a pull request"),
  run: runCheck,
});
