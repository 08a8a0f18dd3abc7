import { vi } from "vitest";
import { main } from "../../src/cli/main.ts";

/** Runs a command line in this process, which needs no build. Only one may run at a time. */
export async function runCommand(args: string[], cwd: string, env: Record<string, string> = {}) {
  const printed = { stdout: "", stderr: "" };
  const capture = (stream: keyof typeof printed) =>
    vi.spyOn(process[stream], "write").mockImplementation((text, done) => {
      printed[stream] += text;
      if (typeof done === "function") (done as () => void)();
      return true;
    });
  const spies = [capture("stdout"), capture("stderr"), vi.spyOn(process, "cwd").mockReturnValue(cwd)];
  for (const [name, value] of Object.entries({ ...env, NO_COLOR: "1" })) vi.stubEnv(name, value);
  try {
    await main(args);
    return { ...printed, status: process.exitCode };
  } finally {
    process.exitCode = undefined;
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}
