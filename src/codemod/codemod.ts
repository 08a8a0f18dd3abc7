import type { Context, Report } from "../refactor/report.ts";
import type { Declaration } from "../terraform/config/declaration.ts";

export interface Codemod {
  id: string;
  /** The hazard, in one line. */
  summary: string;
  /** Matches the text of every top-level block that could lead to a report. A trigger may match too much, never too little. */
  trigger: RegExp;
  /** Module calls are taken whatever their text, since a report may come from the code that `init` downloaded. */
  readsDownloads?: boolean;
  /** Takes the blocks that the user chose and the trigger matches. It reads the model and does no I/O. */
  run(blocks: readonly Declaration[], context: Context): Report<string>[];
}

export function defineCodemod(codemod: Codemod): Codemod {
  return codemod;
}
