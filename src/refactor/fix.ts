import type { TextEdit } from "../hcl/edit.ts";
import { HclFile } from "../hcl/file.ts";
import type { Address } from "../terraform/address/address.ts";
import { Declaration } from "../terraform/config/declaration.ts";
import type { Deployment } from "../terraform/config/inputs.ts";
import { Module } from "../terraform/config/module.ts";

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

export type StateChange = Move;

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
  /** The plan is empty, yet the fix takes effect only once it has been applied. */
  applyFirst?: boolean;
}
