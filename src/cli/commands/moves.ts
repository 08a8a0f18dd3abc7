import { defineCommand, flag, repeatable, single } from "../command.ts";
import { DEPLOYMENT_OPTIONS, FIX_OPTIONS, REFACTORING_OPTIONS, REPORT_OPTIONS } from "../options.ts";

const { dir, "dry-run": dryRun, terraform } = REFACTORING_OPTIONS;
const { "var-file": varFile, var: variable, workspace, config } = DEPLOYMENT_OPTIONS;

export const movesCommand = defineCommand({
  command: "moves",
  describe: "Write the moves that one deployment lacks",
  builder: (yargs) =>
    yargs
      .options({
        script: flag("Print a script that moves this deployment's state, and write nothing"),
        plan: single("A plan as JSON, in place of planning; - is standard input"),
        state: repeatable("The state, in place of planning; - is standard input"),
        dir,
        "var-file": varFile,
        var: variable,
        workspace,
        terraform,
        "dry-run": dryRun,
        "no-guard": FIX_OPTIONS["no-guard"],
        config,
        ...REPORT_OPTIONS,
      })
      .example("$0 moves", "After a refactoring by hand, or a module's upgrade")
      .example("$0 moves --script --var-file prod.tfvars > move.sh", "Where deployments disagree"),
  run: async (args) => (await import("../run-moves.ts")).runMoves(args),
});
