import { unknownName } from "../engine/options/nearest.ts";
import { type Command, type CommandName, COMMANDS } from "./commands.ts";

/** A command line that makes no sense. Its message never holds an option's value, which may be a secret. */
export class UsageError extends Error {}

export class Arguments {
  constructor(
    readonly operands: string[],
    /** In the order given. A switch's value is empty. */
    readonly options: { name: string; value: string }[],
  ) {}

  all(name: string): string[] {
    return this.options.filter((option) => option.name === name).map(({ value }) => value);
  }

  one(name: string): string | undefined {
    return this.all(name)[0];
  }

  has(name: string): boolean {
    return this.one(name) !== undefined;
  }
}

export function choice<Name extends string>(kind: string, given: string, known: readonly Name[]): Name {
  const found = known.find((name) => name === given);
  if (found === undefined) throw new UsageError(unknownName(kind, given, known));
  return found;
}

export function parseArguments(command: CommandName, args: string[]): Arguments {
  const { operands, options }: Command = COMMANDS[command];
  const flags = [...Object.keys(options), "help"].map((name) => `--${name}`);
  // Terraform's options take one dash, which would be read here as a run of letters.
  const oneDash = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).find((arg) => /^-\w\w/.test(arg));
  if (oneDash) choice("option", oneDash.split("=")[0]!, flags);

  const types = Object.entries(options).map(
    ([name, { value }]) => [name, { type: value ? "string" : "boolean" }] as const,
  );
  const { tokens, positionals } = process
    .getBuiltinModule("node:util")
    .parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });
  const given = new Arguments(positionals, []);
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { rawName, value, inlineValue } = token;
    const name = rawName === "-h" ? "help" : choice("option", rawName, flags).slice(2);
    const { value: placeholder, isRepeatable } = options[name] ?? {};
    if (!placeholder && value !== undefined) throw new UsageError(`${rawName} takes no value`);
    if (placeholder && (!value || (!inlineValue && value.startsWith("--")))) {
      throw new UsageError(`${rawName} needs a value: ${rawName} ${placeholder}`);
    }
    if (placeholder && !isRepeatable && given.has(name)) throw new UsageError(`${rawName} can be given only once`);
    given.options.push({ name, value: value ?? "" });
  }

  const { usage = "no arguments", min = 0, max = 0 } = operands ?? {};
  const fits = positionals.length >= min && positionals.length <= max;
  if (!fits && !given.has("help")) throw new UsageError(`tfmod ${command} takes ${usage}`);
  return given;
}
