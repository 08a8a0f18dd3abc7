import { checkCommand } from "./check.ts";
import { completionCommand } from "./completion.ts";
import { explainCommand } from "./explain.ts";
import { extractCommand } from "./extract.ts";
import { fixCommand } from "./fix.ts";
import { inlineCommand } from "./inline.ts";
import { lspCommand } from "./lsp.ts";
import { movesCommand } from "./moves.ts";
import { pruneCommand } from "./prune.ts";
import { renameCommand } from "./rename.ts";
import { verifyCommand } from "./verify.ts";

/** In the order of `tfmod --help`. */
// prettier-ignore
export const COMMANDS = [
  fixCommand,
  checkCommand,
  renameCommand,
  extractCommand,
  inlineCommand,
  movesCommand,
  pruneCommand,
  verifyCommand,
  explainCommand,
  lspCommand,
  completionCommand,
];
