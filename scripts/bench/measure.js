import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const env = { ...process.env, CHECKPOINT_DISABLE: "1", TFLINT_DISABLE_VERSION_CHECK: "1" };

export function tfmod(...args) {
  return [process.execPath, fileURLToPath(new URL("../../bin/tfmod.js", import.meta.url)), ...args];
}

export function isInstalled(program) {
  return !spawnSync(program, ["--version"], { env, stdio: "ignore" }).error;
}

function milliseconds([program, ...args], cwd) {
  const start = performance.now();
  const { error, signal } = spawnSync(program, args, { cwd, env, stdio: "ignore" });
  if (error || signal) throw error ?? new Error(`${program} ended with ${signal}`);
  return performance.now() - start;
}

/** Needs GNU time. It runs apart from the timed runs, which it would slow. */
function peakMegabytes(command, cwd) {
  const { stderr } = spawnSync("time", ["-f", "peak %M", ...command], {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: 1 << 30,
  });
  const kilobytes = /peak (\d+)\s*$/.exec(stderr ?? "")?.[1];
  return kilobytes === undefined ? undefined : Math.round(Number(kilobytes) / 1024);
}

/** Times whole processes in turn, so that a busy machine slows them all alike. The first round only warms the cache. */
export function compare(commands, cwd, rounds) {
  const peaks = commands.map((command) => peakMegabytes(command, cwd));
  const times = commands.map(() => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, command] of commands.entries()) times[index].push(milliseconds(command, cwd));
  }
  return times.map((all, index) => ({ ms: all.sort((a, b) => a - b)[all.length >> 1], megabytes: peaks[index] }));
}
