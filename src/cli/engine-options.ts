import fs from "node:fs";
import path from "node:path";
import type { AnalyzeOptions } from "../engine/analyze.ts";
import type { Inputs, VariableFlag } from "../terraform/config/inputs.ts";
import type { Parsed } from "./command.ts";
import type { SharedOptions } from "./options.ts";
import { UsageError } from "./usage-error.ts";

function splitAtEquals(text: string): [string, string] | undefined {
  const at = text.indexOf("=");
  return at > 0 ? [text.slice(0, at), text.slice(at + 1)] : undefined;
}

/** `--var` and `--var-file` in the order in which they were typed, since the later wins. */
function variableFlags(args: Parsed<SharedOptions>): VariableFlag[] {
  const [values, files] = [[...(args.var ?? [])], [...(args["var-file"] ?? [])]];
  const end = args.typed.indexOf("--");
  return args.typed.slice(0, end < 0 ? undefined : end).flatMap((word): VariableFlag[] => {
    if (/^--?var-file(=|$)/.test(word)) return [{ file: files.shift()! }];
    if (!/^--?var(=|$)/.test(word)) return [];
    const parts = splitAtEquals(values.shift()!);
    if (!parts) throw new UsageError("--var takes NAME=VALUE");
    return [{ name: parts[0], text: parts[1] }];
  });
}

async function statesOf(given: readonly string[], cwd: string): Promise<Inputs["states"]> {
  const named = given.map((value) => {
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

/** What the options that commands share ask of the engine. */
export async function engineOptions(args: Parsed<SharedOptions>, cwd: string): Promise<AnalyzeOptions> {
  return {
    cwd,
    paths: args.paths?.length ? args.paths : [args.dir ?? "."],
    only: args.only,
    skip: args.skip,
    unsafeFixes: args["unsafe-fixes"],
    deferMoves: args["defer-moves"],
    guard: !args["no-guard"],
    flags: variableFlags(args),
    workspaces: args.workspace,
    states: await statesOf(args.state ?? [], cwd),
    applied: args.applied,
    config: args.config,
  };
}
