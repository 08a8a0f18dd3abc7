import fs from "node:fs";
import path from "node:path";
import { readBytes } from "../engine/options/inputs.ts";
import { checkStateSize } from "../terraform/state/state-json.ts";
import { UsageError } from "./usage-error.ts";

type Input = [bytes: Buffer, origin: string];

/** A pipe has no size to check beforehand. */
async function drain(pipe: AsyncIterable<Buffer>, origin: string): Promise<Input> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of pipe) {
    checkStateSize((size += chunk.length), origin);
    chunks.push(chunk);
  }
  return [Buffer.concat(chunks), origin];
}

/** The bytes of a file, or of standard input for `-`, and what to call them in an error. */
export async function readInput(name: string, cwd: string): Promise<Input> {
  if (name === "-") {
    if (process.stdin.isTTY) throw new UsageError("- stands for standard input, and nothing is piped to it");
    return drain(process.stdin, "standard input");
  }
  const file = path.resolve(cwd, name);
  const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
  const isStream = stats?.isFIFO() || stats?.isCharacterDevice();
  return isStream ? drain(fs.createReadStream(file), file) : [readBytes(file), file];
}
