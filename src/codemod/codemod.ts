import type { TextEdit } from "../hcl/edit.ts";
import type { HclFile } from "../hcl/file.ts";
import type { Range } from "../hcl/syntax.ts";
import type { Declaration } from "../terraform/declaration.ts";
import type { Project } from "../terraform/project.ts";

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

export interface Move {
  /** The file that gets the `moved` block. */
  path: string;
  from: string;
  to: string;
}

/** Changes that are made together or not at all. Findings that can only be fixed together share one object. */
export interface Fix {
  edits: Edit[];
  additions?: Addition[];
  /** For the report. Their blocks are among the additions. */
  moves?: Move[];
  /** The resources whose plan gains an in-place update. Such a fix is unsafe: it is made only with `--unsafe-fixes`. */
  updates?: { resource: Declaration; arguments: string[] }[];
  /** The plan is empty, yet the fix takes effect only once it has been applied. */
  applyFirst?: boolean;
}

export interface Refusal {
  /** A stable code in kebab case. */
  reason: string;
  nextStep: string;
}

/** What a codemod has to say about one block. Its words must never hold a sensitive value. */
export type Report = {
  block: Declaration;
  /** The part of the block to show. Its first line by default. */
  range?: Range;
  /** One sentence. */
  message: string;
  notes?: string[];
  /** The next apply does harm, so `check` fails even though nothing can be fixed. */
  isUrgent?: boolean;
} & ({ fix: Fix; refusal?: undefined } | { refusal: Refusal; fix?: undefined });

/** The code as it was last applied. */
export interface Applied {
  /** "HEAD", or the ref that the user gave. */
  ref: string;
  /** The user said so, with `--applied`. Otherwise it is only a suspicion. */
  isStated: boolean;
  project: Project;
}

export interface Context {
  project: Project;
  /** The name of the file that takes `moved` blocks. */
  movesFile: string;
  /** Nothing when the working tree is what was applied, or there is no history. */
  applied(): Applied | undefined;
  /** Whether an ignore comment or the configuration keeps this codemod away from a block. */
  isIgnored(block: Declaration): boolean;
  /** Runs work that may meet a file that does not parse. The error is reported, and the result is then nothing. */
  attempt<T>(work: () => T): T | undefined;
}

export interface Codemod {
  id: string;
  /** The hazard, in one line. */
  summary: string;
  /** Matches the text of every top-level block that could lead to a report. It may match too much, never too little. */
  trigger: RegExp;
  /** Takes the blocks that the user chose and the trigger matches. It reads the model and does no I/O. */
  run(blocks: readonly Declaration[], context: Context): Report[];
}

export function defineCodemod(codemod: Codemod): Codemod {
  return codemod;
}
