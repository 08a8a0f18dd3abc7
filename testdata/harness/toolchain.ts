import { execFile, spawnSync } from "node:child_process";

const quiet = { CHECKPOINT_DISABLE: "1", TF_INPUT: "0", AWS_EC2_METADATA_DISABLED: "true" };

export function run(program: string, args: string[], options: { cwd?: string; env?: object; input?: string } = {}) {
  return spawnSync(program, args, {
    ...options,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { ...process.env, ...quiet, ...options.env },
  });
}

/** Like `run`, but other tests go on meanwhile. */
export function runAsync(program: string, args: string[], options: { cwd?: string; env?: object } = {}) {
  const env = { ...process.env, ...quiet, ...options.env };
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve, reject) => {
    execFile(program, args, { ...options, env, maxBuffer: 1 << 28 }, (error, stdout, stderr) => {
      const status = error ? error.code : 0;
      if (typeof status === "number") resolve({ status, stdout, stderr });
      else reject(error);
    }).stdin?.end();
  });
}

export const TOOLS = ["terraform", "tofu"];

/** Those of `terraform` and `tofu` that are on PATH. */
export const tools = TOOLS.filter((tool) => run(tool, ["-help"]).status === 0);

/** The first release of each program that has some feature. A program that is left out has always had it. */
export type Since = { terraform?: string; tofu?: string };

const versions = new Map<string, string>();

/** Whether a program is on PATH, and recent enough. */
export function supports(tool: string, since: Since = {}) {
  const first = since[tool as keyof Since];
  if (!tools.includes(tool) || !first) return tools.includes(tool);
  if (!versions.has(tool)) versions.set(tool, JSON.parse(run(tool, ["version", "-json"]).stdout).terraform_version);
  return versions.get(tool)!.localeCompare(first, "en", { numeric: true }) >= 0;
}
