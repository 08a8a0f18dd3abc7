import { defineCommand, single } from "../command.ts";
import { REFACTORING_OPTIONS } from "../options.ts";

export const extractCommand = defineCommand({
  command: "extract <addresses..>",
  describe: "Move blocks into a module, with their variables, outputs and moves",
  builder: (yargs) =>
    yargs
      .positional("addresses", {
        type: "string",
        array: true,
        demandOption: true,
        describe: "Resources, data sources, module calls or locals",
      })
      .options({
        module: { ...single("The name of the call, new or already there"), demandOption: true },
        source: single("The new module's folder, from --dir; modules/NAME by default"),
        ...REFACTORING_OPTIONS,
      })
      .example("$0 extract aws_eip.nat aws_nat_gateway.this --module nat", "Make modules/nat of two resources"),
  async run(args) {
    const [{ runRefactoring }, { extract }] = [
      await import("../run.ts"),
      await import("../../refactor/extract/extract.ts"),
    ];
    return runRefactoring(args, extract({ addresses: args.addresses, module: args.module, source: args.source }));
  },
});
