import createParser, { type Arguments, type Argv, type CommandModule } from "yargs";
import { unknownName } from "../engine/options/nearest.ts";
import { COMMANDS } from "./commands/index.ts";
import { readPackageFile } from "./package-file.ts";
import { print } from "./terminal.ts";
import { UsageError } from "./usage-error.ts";

const SUMMARY =
  "tfmod rewrites Terraform and OpenTofu code so that later changes are safe, and leaves the next plan as it was.";
const COMPLETE = "--get-yargs-completions";

/** What yargs passes to a check, and its types leave out. */
interface Declared {
  key: Record<string, boolean>;
  array: string[];
  narg: Record<string, number>;
}

export function commandName({ command }: CommandModule): string {
  return String(command).split(" ")[0]!;
}

/** Takes the place of yargs's strict mode, which suggests nothing and repeats stray words, be they secrets. */
function checkArguments({ _: words, $0, typed, ...given }: Arguments, { key, array, narg }: Declared): true {
  if (given.help) return true;
  const known = Object.keys(key).map((name) => `--${name}`);
  for (const [name, value] of Object.entries(given)) {
    if (name === "--") continue;
    if (!Object.hasOwn(key, name)) throw new UsageError(unknownName("option", `--${name}`, known));
    if (narg[name] !== 1) continue;
    if ([value].flat().includes("")) throw new UsageError(`--${name} needs a value`);
    if (Array.isArray(value) && !array.includes(name)) throw new UsageError(`--${name} can be given only once`);
  }
  if (words.length > 1) throw new UsageError(`too many arguments for ${$0} ${words[0]}`);
  return true;
}

/** `--state -` becomes `--state=-`, since yargs ends a repeatable option at any word that starts with a dash. */
function withDashesAttached(typed: string[]): string[] {
  const isPair = (at: number): boolean => typed[at] === "--state" && typed[at + 1] === "-";
  return typed.flatMap((word, at) => (isPair(at) ? "--state=-" : isPair(at - 1) ? [] : word));
}

/** In `tfmod fix -- -a.tf`, yargs does not count what follows `--` among the paths. */
function takePathsAfterDashes(args: Arguments): void {
  if (Array.isArray(args.paths)) args.paths.push(...args._.splice(1));
}

/** Where a word does not start with a dash, the shell is to offer files, not options. */
function completeOptionsAfterDash(
  current: string,
  _args: unknown,
  complete: (filter: (error: Error | null, words?: string[]) => void) => void,
  done: (words: string[]) => void,
): void {
  complete((_error, words = []) => done(words.filter((word) => current.startsWith("-") || !word.startsWith("-"))));
}

export function parserFor(commands: CommandModule[]): Argv {
  return createParser()
    .scriptName("tfmod")
    .locale("en")
    .parserConfiguration({
      "boolean-negation": false,
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
      // Terraform's own spelling, -var-file=FILE, then works too.
      "short-option-groups": false,
    })
    .updateStrings({
      "Not enough arguments following: %s": "--%s needs a value",
      "Argument unexpected for: %s": "--%s takes no value",
    })
    .usage(`${SUMMARY}\n\nUsage: $0 <command> [options]`)
    .command(commands)
    .middleware(takePathsAfterDashes)
    .check((args, declared) => checkArguments(args, declared as unknown as Declared))
    .version(`tfmod ${(JSON.parse(readPackageFile("package.json")) as { version: string }).version}`)
    .epilogue("Exit codes: 0 fine, 1 error or refusal, 2 something was found or is left.")
    .wrap(Math.min(process.stdout.columns || 120, 120))
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? new UsageError(message.replace(/\s*\n\s*/g, " ")) : error;
    });
}

/** yargs lays out the help text of each command that it runs, in case it is needed, which takes as long as a small run. */
function withoutHelp(parser: Argv): void {
  const internals = parser.help(false) as unknown as { getInternalMethods(): { getUsageInstance(): object } };
  Object.assign(internals.getInternalMethods().getUsageInstance(), { cacheHelpMessage: () => {} });
}

/** Runs the command that the arguments name, or prints help, the version or completions. */
export async function runCommand(typed: string[]): Promise<void> {
  const [first, ...rest] = typed;
  const parser = parserFor(COMMANDS);
  if (first === undefined) {
    process.exitCode = 1;
    return print("stderr", `${await parser.alias("help", "h").getHelp()}\n`);
  }
  if (first === "help") return runCommand([...rest, "--help"]);
  if (first === COMPLETE) return void (await parser.completion("", false, completeOptionsAfterDash).parseAsync(typed));

  const names = COMMANDS.map(commandName);
  if (![...names, "--help", "-h", "--version"].includes(first)) {
    if (first.startsWith("-")) throw new UsageError("the command comes first, as in tfmod fix --dry-run");
    throw new UsageError(unknownName("command", first.split("=")[0]!, names));
  }
  // With help turned on, yargs would take a folder named help for a call for help.
  if (typed.includes("--help") || typed.includes("-h")) parser.alias("help", "h");
  else withoutHelp(parser);
  await parser.parseAsync(withDashesAttached(typed), { typed });
}
