import path from "node:path";
import { buffer } from "node:stream/consumers";
import { readBytes } from "../engine/inputs.ts";
import { UsageError } from "./arguments.ts";

/** The bytes of a file, or of standard input for `-`, and what to call them in an error. */
export async function readInput(name: string, cwd: string): Promise<[bytes: Buffer, origin: string]> {
  const file = path.resolve(cwd, name);
  if (name !== "-") return [readBytes(file), file];
  if (process.stdin.isTTY) throw new UsageError("- stands for standard input, and nothing is piped to it");
  return [await buffer(process.stdin), "standard input"];
}
