import fs from "node:fs";
import { SourceError } from "../hcl/source-error.ts";
import { type Arguments, choice, parseArguments, UsageError } from "./arguments.ts";
import { type CommandName, COMMANDS, SHELLS } from "./commands.ts";
import { fixOrCheck } from "./fix-and-check.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { print } from "./terminal.ts";

async function show(text: string, exitCode = 0): Promise<number> {
  await print("stdout", text);
  return exitCode;
}

function version(): string {
  const manifest = fs.readFileSync(new URL("../../package.json", import.meta.url), "utf8");
  return `tfmod ${(JSON.parse(manifest) as { version: string }).version}\n`;
}

async function verify(plan: string, cwd: string): Promise<number> {
  const [{ readInput }, { verifyPlan }] = [await import("./input.ts"), await import("../verify/plan-report.ts")];
  const { passed, text } = verifyPlan(...(await readInput(plan, cwd)));
  return show(text, passed ? 0 : 2);
}

async function runCommand(command: CommandName, args: Arguments, cwd: string): Promise<number> {
  const [operand] = args.operands;
  switch (command) {
    case "fix":
    case "check":
      return fixOrCheck(command, args, cwd);
    case "verify":
      return verify(operand!, cwd);
    case "explain":
      return show((await import("./explain.ts")).explain(operand));
    case "completion":
      return show((await import("./completion.ts")).completionScript(choice("shell", operand!, SHELLS)));
    case "lsp":
      (await import("../lsp/server.ts")).startServer();
      return 0;
  }
}

async function run([first, ...rest]: string[], cwd: string): Promise<number> {
  const commandNamed = (name: string): CommandName =>
    choice("command", name.split("=")[0]!, Object.keys(COMMANDS) as CommandName[]);
  if (first === undefined) return print("stderr", generalHelp()).then(() => 1);
  if (first === "--version") return show(version());
  if (["help", "--help", "-h"].includes(first))
    return show(rest[0] ? commandHelp(commandNamed(rest[0])) : generalHelp());
  if (first.startsWith("-")) throw new UsageError("the command comes first, as in tfmod fix --dry-run");
  const command = commandNamed(first);
  const args = parseArguments(command, rest);
  return args.has("help") ? show(commandHelp(command)) : runCommand(command, args, cwd);
}

async function describe(error: unknown): Promise<string> {
  if (error instanceof UsageError) return `tfmod: ${error.message}\nRun tfmod --help for usage.`;
  if (error instanceof SourceError) return (await import("../report/text.ts")).renderError(error, process.cwd());
  // The system's own errors, such as a full disk under the output, explain themselves.
  if (error instanceof Error && "syscall" in error) return `tfmod: ${error.message}`;
  throw error;
}

export async function main(args: string[]): Promise<void> {
  try {
    process.exitCode = await run(args, process.cwd());
  } catch (error) {
    process.exitCode = 1;
    await print("stderr", `${await describe(error)}\n`);
  }
}
