import { defineCommand } from "../command.ts";
import { CODEMOD_OPTIONS, DEPLOYMENT_OPTIONS, FIX_OPTIONS, REPORT_OPTIONS, WRITE_OPTIONS } from "../options.ts";
import { runFix } from "../run.ts";

export const fixCommand = defineCommand({
  command: "fix [paths..]",
  describe: "Rewrite the code in the given folders and files",
  builder: (yargs) =>
    yargs
      .positional("paths", { type: "string", array: true, describe: "Folders and files; . if there are none" })
      .options({
        ...WRITE_OPTIONS,
        ...FIX_OPTIONS,
        ...CODEMOD_OPTIONS,
        ...DEPLOYMENT_OPTIONS,
        ...REPORT_OPTIONS,
      })
      .example("$0 fix --dry-run", "See the patch first")
      .example("$0 fix infra --var-file prod.tfvars", "Take the keys from these values")
      .example("terraform state pull | $0 fix --state -", "Take the keys from what exists")
      .example("$0 fix --verify --format markdown", "Prove it, and describe the pull request"),
  run: runFix,
});
