import type { Argv, CommandModule } from "yargs";

/** What yargs parsed, under the options' own names: `args["dry-run"]`. */
export type Parsed<Options> = Options & {
  /** The command line as it was typed. yargs keeps no order between two different options. */
  typed: readonly string[];
};

interface CommandDefinition<Options> {
  /** The name and the operands, as yargs spells them: `fix [paths..]`. */
  command: string;
  describe: string;
  builder(yargs: Argv): Argv<Options>;
  /** Gives the exit code. It imports the code that does the work, so that other commands do not load that. */
  run(args: Parsed<Options>): Promise<number>;
}

export function defineCommand<Options>({ run, ...module }: CommandDefinition<Options>): CommandModule {
  const handler = async (args: unknown): Promise<void> => {
    process.exitCode = await run(args as Parsed<Options>);
  };
  return { ...module, handler };
}

/** An option without a value. With no `nargs`, yargs would read `--dry-run=yes` as false. */
export function flag(describe: string): { type: "boolean"; nargs: 0; describe: string } {
  return { type: "boolean", nargs: 0, describe };
}

/** An option or an operand with one value. With no `nargs`, yargs would drop a value of `-`. */
export function single(describe: string): { type: "string"; nargs: 1; describe: string } {
  return { type: "string", nargs: 1, describe };
}

/** An option that can be given several times, with one value each time. */
export function repeatable(describe: string): { type: "string"; array: true; nargs: 1; describe: string } {
  return { ...single(describe), array: true };
}
