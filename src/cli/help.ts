import { type Command, type CommandName, COMMANDS } from "./commands.ts";

/** Two columns under a heading. */
export function section(title: string, rows: readonly (readonly [string, string])[]): string {
  if (rows.length === 0) return "";
  const width = Math.max(...rows.map(([left]) => left.length));
  return `${title}:\n${rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join("")}`;
}

function usageOf(name: string, { operands }: Command): string {
  return operands ? `${name} ${operands.usage}` : name;
}

export function generalHelp(): string {
  const commands = Object.entries<Command>(COMMANDS);
  return [
    "tfmod rewrites Terraform and OpenTofu code so that later changes are safe, and leaves the next plan as it was.\n",
    "Usage: tfmod <command> [options]\n",
    section(
      "Commands",
      commands.map(([name, command]) => [usageOf(name, command), command.summary]),
    ),
    section("Options", [
      ["-h, --help", "show help; after a command, that command's options"],
      ["--version", "show the version"],
    ]),
    section("Examples", [...COMMANDS.fix.examples, ...COMMANDS.check.examples]),
    "Exit codes: 0 fine, 1 error, 2 check or verify found something.\n",
  ].join("\n");
}

export function commandHelp(name: CommandName): string {
  const command: Command = COMMANDS[name];
  const options = Object.entries(command.options).map(
    ([option, { value, help, isRepeatable }]) =>
      [value ? `--${option} ${value}` : `--${option}`, isRepeatable ? `${help} (repeatable)` : help] as const,
  );
  const parts = [
    `${command.summary}.\n`,
    `Usage: tfmod ${usageOf(name, command)}${options.length > 0 ? " [options]" : ""}\n`,
    section("Options", options),
    section("Examples", command.examples),
  ];
  return parts.filter(Boolean).join("\n");
}
