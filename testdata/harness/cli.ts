import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import path from "node:path";

export const BIN = path.join(import.meta.dirname, "../../bin/tfmod.js");

/** Runs the built command. Arguments are parted by spaces. */
export function tfmod(cwd: string, line: string, options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...line.split(" ").filter(Boolean)], {
    cwd,
    maxBuffer: Infinity,
    ...options,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}
