import { check } from "./check.ts";
import { completion } from "./completion.ts";
import { explain } from "./explain.ts";
import { extract } from "./extract.ts";
import { fix } from "./fix.ts";
import { inline } from "./inline.ts";
import { lsp } from "./lsp.ts";
import { rename } from "./rename.ts";
import { moves } from "./moves.ts";
import { prune } from "./prune.ts";
import { verify } from "./verify.ts";

/** In the order of `tfmod --help`. */
// prettier-ignore
export const COMMANDS = [
  fix,
  check,
  rename,
  extract,
  inline,
  moves,
  prune,
  verify,
  explain,
  lsp,
  completion,
];
