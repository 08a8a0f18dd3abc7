import type { Log } from "../verify/baseline.ts";
import { withCleanUp } from "../verify/clean-up.ts";
import { Tool } from "../verify/tool.ts";
import { Progress } from "./terminal.ts";

/** Runs work with the user's Terraform, and leaves no process or plan behind however that ends. */
export function withTool<T>(program: string | undefined, work: (tool: Tool, log: Log) => Promise<T>): Promise<T> {
  const [tool, { log }] = [new Tool(program, process.env), new Progress()];
  return withCleanUp(
    () => work(tool, log),
    () => tool.close(),
    log,
  );
}
