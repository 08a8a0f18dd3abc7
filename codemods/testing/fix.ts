import { expect } from "vitest";
import type { Codemod } from "../../src/codemod/codemod.ts";
import type { AnalyzeOptions } from "../../src/engine/analyze.ts";
import { fixTree } from "../../src/engine/testing/samples.ts";
import { parseState } from "../../src/terraform/state/state-file.ts";
import type { Tree } from "../../testdata/harness/tree.ts";

export function fixOnly({ id }: Codemod, tree: Tree, options?: AnalyzeOptions) {
  return fixTree(tree, [], { ...options, only: [id] });
}

/** One codemod's findings, as "ADDRESS STATUS-OR-REASON", and the tree that it leaves. A second run must change nothing. */
export async function fixWith(codemod: Codemod, code: Tree | string, options?: AnalyzeOptions) {
  const before = typeof code === "string" ? { "main.tf": code } : code;
  const { findings, errors, changes } = await fixOnly(codemod, before, options);
  expect(errors).toEqual([]);
  const tree: Tree = { ...before, ...changes };
  expect((await fixOnly(codemod, tree, options)).changes, "the second run").toEqual({});
  return { findings: findings.map((finding) => finding.replace(/^\S+ /, "")), tree, main: tree["main.tf"]! };
}

/** A top-level block with a line for each argument. */
export function block(header: string, ...lines: string[]) {
  const [type, ...labels] = header.split(" ");
  return `${[type, ...labels.map((label) => `"${label}"`)].join(" ")} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

/** The options for an unsafe fix, given the attributes of one network interface's instances. */
export function withInterfaces(name: string, instances: object[], module?: string): AnalyzeOptions {
  const resource = {
    module,
    mode: "managed",
    type: "aws_network_interface",
    name,
    instances: instances.map((attributes, at) => ({ attributes, index_key: instances.length > 1 ? at : undefined })),
  };
  const state = parseState(Buffer.from(JSON.stringify({ version: 4, resources: [resource] })), "state.json");
  return { unsafeFixes: true, states: [{ state }] };
}
