import { spawnSync } from "node:child_process";

const quiet = { CHECKPOINT_DISABLE: "1", TF_INPUT: "0", AWS_EC2_METADATA_DISABLED: "true" };

export function run(program: string, args: string[], options: { cwd?: string; env?: object; input?: string } = {}) {
  return spawnSync(program, args, {
    ...options,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { ...process.env, ...quiet, ...options.env },
  });
}

/** Those of `terraform` and `tofu` that are on PATH. */
export const tools = ["terraform", "tofu"].filter((tool) => run(tool, ["-help"]).status === 0);
