import { SourceError } from "../../hcl/source-error.ts";
import type { Module } from "../../terraform/config/module.ts";
import { defineCommand, single } from "../command.ts";
import { print } from "../terminal.ts";

/** The code that the plan may have been made from. A plan can be judged without it. */
async function moduleHere(): Promise<Module | undefined> {
  const { openModule } = await import("../../engine/open-module.ts");
  return openModule({}).catch((error: unknown) => (error instanceof SourceError ? undefined : Promise.reject(error)));
}

export const verifyCommand = defineCommand({
  command: "verify <plan>",
  describe: "Pass only if a plan does nothing but move",
  builder: (yargs) =>
    yargs
      .positional("plan", { ...single("A plan as JSON; - is standard input"), demandOption: true })
      .nargs("plan", 1)
      .example("terraform show -json plan.out | $0 verify -", "Gate a migration in CI"),
  async run({ plan }) {
    const [{ readInput }, { verifyPlan }] = [await import("../input.ts"), await import("../../verify/plan-report.ts")];
    const { passed, text } = await verifyPlan(...(await readInput(plan, process.cwd())), moduleHere);
    await print("stdout", text);
    return passed ? 0 : 2;
  },
});
