import fs from "node:fs";
import path from "node:path";
import type { AnalyzeOptions } from "../engine/analyze.ts";
import type { Inputs, VariableFlag } from "../terraform/config/inputs.ts";
import { type Arguments, UsageError } from "./arguments.ts";

function splitAtEquals(text: string): [string, string] | undefined {
  const at = text.indexOf("=");
  return at > 0 ? [text.slice(0, at), text.slice(at + 1)] : undefined;
}

function flagsOf({ options }: Arguments): VariableFlag[] {
  return options.flatMap(({ name, value }): VariableFlag[] => {
    if (name !== "var") return name === "var-file" ? [{ file: value }] : [];
    const parts = splitAtEquals(value);
    if (!parts) throw new UsageError("--var takes NAME=VALUE");
    return [{ name: parts[0], text: parts[1] }];
  });
}

async function statesOf(args: Arguments, cwd: string): Promise<Inputs["states"]> {
  const named = args.all("state").map((value) => {
    const parts = fs.existsSync(path.resolve(cwd, value)) ? undefined : splitAtEquals(value);
    return parts ? { dir: parts[0], file: parts[1] } : { dir: undefined, file: value };
  });
  if (named.length === 0) return [];
  if (named.filter(({ file }) => file === "-").length > 1) throw new UsageError("only one --state can be -");
  const [{ readInput }, { parseState }] = [
    await import("./input.ts"),
    await import("../terraform/state/state-file.ts"),
  ];
  const states = [];
  for (const { dir, file } of named) states.push({ dir, state: parseState(...(await readInput(file, cwd))) });
  return states;
}

/** What `fix` and `check` ask of the engine. */
export async function engineOptions(args: Arguments, cwd: string): Promise<AnalyzeOptions> {
  const ids = (name: string): string[] => args.all(name).flatMap((list) => list.split(",").map((id) => id.trim()));
  return {
    cwd,
    paths: args.operands,
    only: ids("only"),
    skip: ids("skip"),
    unsafeFixes: args.has("unsafe-fixes"),
    flags: flagsOf(args),
    workspaces: args.all("workspace"),
    states: await statesOf(args, cwd),
    applied: args.one("applied"),
    config: args.one("config"),
  };
}
