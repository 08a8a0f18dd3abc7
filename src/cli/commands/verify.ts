import { defineCommand, single } from "../command.ts";
import { print } from "../terminal.ts";

export const verify = defineCommand({
  command: "verify <plan>",
  describe: "Pass only if a plan does nothing but move",
  builder: (yargs) =>
    yargs
      .positional("plan", { ...single("A plan as JSON; - is standard input"), demandOption: true })
      .nargs("plan", 1)
      .example("terraform show -json plan.out | $0 verify -", "Gate a migration in CI"),
  async run({ plan }) {
    const [{ readInput }, { verifyPlan }] = [await import("../input.ts"), await import("../../verify/plan-report.ts")];
    const { passed, text } = verifyPlan(...(await readInput(plan, process.cwd())));
    await print("stdout", text);
    return passed ? 0 : 2;
  },
});
