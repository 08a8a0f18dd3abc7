import { SourceError } from "../hcl/source-error.ts";
import { print } from "./terminal.ts";
import { UsageError } from "./usage-error.ts";

async function run(typed: string[]): Promise<void> {
  const [command, ...paths] = typed;
  // A commit hook's usual run has no options to parse, and is spared the time that yargs takes to load.
  if (command === "check" && !paths.some((path) => path.startsWith("-"))) {
    process.exitCode = await (await import("./run.ts")).runCheck({ typed, paths });
  } else {
    await (await import("./parser.ts")).runCommand(typed);
  }
}

async function describe(error: unknown): Promise<string> {
  if (error instanceof UsageError) return `tfmod: ${error.message}\nRun tfmod --help for usage.`;
  if (error instanceof SourceError) {
    const [{ renderError }, { withDetails }] = [
      await import("../report/text.ts"),
      await import("../verify/failure.ts"),
    ];
    return withDetails(error)
      .map((one) => renderError(one, process.cwd()))
      .join("\n");
  }
  // The system's own errors, such as a full disk under the output, explain themselves.
  if (error instanceof Error && "syscall" in error) return `tfmod: ${error.message}`;
  throw error;
}

export async function main(typed: string[]): Promise<void> {
  try {
    await run(typed);
  } catch (error) {
    process.exitCode = 1;
    await print("stderr", `${await describe(error)}\n`);
  }
}
