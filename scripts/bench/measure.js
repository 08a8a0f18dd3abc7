import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const env = {
  ...process.env,
  CHECKPOINT_DISABLE: "1",
  TFLINT_DISABLE_VERSION_CHECK: "1",
  // Node would read the certificates at each start.
  NODE_EXTRA_CA_CERTS: undefined,
};

export const BARE_NODE = { name: "node -e 0", argv: [process.execPath, "-e", "0"] };

/** A command to measure. It may also have a `cwd` of its own, and a `reset` to call after each run. */
export function tfmod(...args) {
  const bin = fileURLToPath(new URL("../../bin/tfmod.js", import.meta.url));
  return { name: `tfmod ${args.join(" ")}`, argv: [process.execPath, bin, ...args] };
}

export function run({ argv: [program, ...args], cwd, reset }, dir, stderr = "ignore") {
  const stdio = ["ignore", "ignore", stderr];
  const start = performance.now();
  const result = spawnSync(program, args, { cwd: cwd ?? dir, env, stdio, encoding: "utf8", maxBuffer: Infinity });
  const ms = performance.now() - start;
  if (result.signal) throw new Error(`${program} ended with ${result.signal}`);
  reset?.();
  return { ...result, ms };
}

/** Needs GNU time. It runs apart from the timed runs, which it would slow, and warms the cache for them. */
function peakMegabytes(command, dir) {
  const { stderr } = run({ ...command, argv: ["time", "-f", "peak %M", ...command.argv] }, dir, "pipe");
  const kilobytes = /peak (\d+)\s*$/.exec(stderr ?? "")?.[1];
  return kilobytes === undefined ? undefined : Math.round(Number(kilobytes) / 1024);
}

/** Times whole processes in turn, so that a busy machine slows them all alike. Gives each one's median run. */
export function compare(commands, dir, rounds) {
  const peaks = commands.map((command) => peakMegabytes(command, dir));
  const runs = commands.map(() => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, command] of commands.entries()) runs[index].push(run(command, dir));
  }
  return runs.map((all, index) => {
    const { ms, status, error } = all.sort((a, b) => a.ms - b.ms)[all.length >> 1];
    return { name: commands[index].name, ms, status, isMissing: error !== undefined, megabytes: peaks[index] };
  });
}

/** One line, with the ratios to a baseline if there is one. The exit code shows a command that did not do its work. */
export function print({ name, ms, megabytes, status, isMissing }, baseline) {
  if (isMissing) return console.log(`  ${name}: not on PATH, so there is no ratio`);
  const ratio = baseline && !baseline.isMissing ? `${(ms / baseline.ms).toFixed(2)} x` : "";
  const figures = [`${ms.toFixed(0)} ms`, ratio, `${megabytes ?? "?"} MB`, `exit ${status}`];
  console.log(`${figures.map((figure) => figure.padStart(9)).join("")}  ${name}`);
}

/** Measures and prints commands beside the first, and gives the figures of that one. */
export function beside(commands, dir, rounds) {
  const [baseline, ...others] = compare(commands, dir, rounds);
  print(baseline);
  for (const result of others) print(result, baseline);
  return baseline;
}
