import type { TextEdit } from "../hcl/edit.ts";
import type { HclFile } from "../hcl/file.ts";
import type { Address } from "../terraform/address/address.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { Deployment } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";

export interface Edit extends TextEdit {
  file: HclFile;
}

/** A top-level block for the end of a file, which is created if need be. */
export interface Addition {
  path: string;
  /** As `terraform fmt` would write it. It takes the file's line ends and indentation; a new file, the line ends of `like`. */
  block: string;
  like: HclFile;
}

/** A whole file's step from one text to another. */
export interface FileChange {
  path: string;
  /** Nothing for a new file. */
  before: string | undefined;
  /** Nothing for a file that is deleted. */
  after: string | undefined;
}

/** An object, or every instance of a block, takes a new address. */
export interface Move {
  kind: "move";
  /** The module that gets the `moved` block. Both addresses start there. */
  module: Module;
  from: Address;
  to: Address;
  /** Set where the move is right for this deployment alone. */
  deployment?: Deployment;
}

/** An output through which a called module shows a block's keys to a guard. */
export interface KeysOutput {
  module: Module;
  name: string;
  value: string;
}

/** What one block's moves take for granted about a deployment. The guard stops the plan where it does not hold. */
export interface Assumption {
  kind: "assumption";
  /** The module that gets the guard, beside its moves. */
  module: Module;
  /** Set where the moves are for this deployment alone. */
  deployment?: Deployment;
  /** The block whose moves these are, as the module addresses it. */
  block: string;
  /** What can differ outside the committed code, such as `var.disks`. */
  inputs: readonly string[];
  /** Conditions in HCL, of which one must hold. With none, no deployment passes until its state has been moved. */
  cases: readonly string[];
  /** The outputs that the cases read, which the called modules must be given. */
  outputs?: readonly KeysOutput[];
  /** The module's test files that may plan with other values. */
  tests: readonly HclFile[];
}

export type StateChange = Move | Assumption;

export function movesIn(changes: readonly StateChange[] = []): Move[] {
  return changes.filter((change) => change.kind === "move");
}

export function assumptionsIn(changes: readonly StateChange[] = []): Assumption[] {
  return changes.filter((change) => change.kind === "assumption");
}

/** Changes that are made together or not at all. Findings that can only be fixed together share one object. */
export interface Fix {
  edits: Edit[];
  additions?: Addition[];
  /** Files that are created, replaced or deleted whole, and so have no edits. */
  files?: FileChange[];
  /** What must happen to the state. `moves/` checks these and writes them. */
  state?: StateChange[];
  /** The resources whose plan gains an in-place update. Such a fix is unsafe: it is made only with `--unsafe-fixes`. */
  updates?: { resource: Declaration; arguments: string[] }[];
  /** The new resources that the plan creates. Such a fix is unsafe too. */
  creates?: { module: Module; address: string }[];
  /** The output that takes another name. Where its module is a root, the plan shows that. */
  renamedOutput?: { module: Module; from: string; to: string };
  /** The fix takes effect only once it has been applied, even if the plan is empty. */
  applyFirst?: boolean;
}

export function isUnsafeFix({ updates = [], creates = [] }: Fix): boolean {
  return updates.length + creates.length > 0;
}

/** The fixes of some reports or findings, each once. */
export function fixesOf(reports: readonly { fix?: Fix }[]): Fix[] {
  return [...new Set(reports.flatMap(({ fix }) => fix ?? []))];
}
