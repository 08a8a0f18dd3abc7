import { check } from "./check.ts";
import { completion } from "./completion.ts";
import { explain } from "./explain.ts";
import { extract } from "./extract.ts";
import { fix } from "./fix.ts";
import { inline } from "./inline.ts";
import { lsp } from "./lsp.ts";
import { rename } from "./rename.ts";
import { verify } from "./verify.ts";

/** In the order of `tfmod --help`. */
// prettier-ignore
export const COMMANDS = [
  fix,
  check,
  rename,
  extract,
  inline,
  verify,
  explain,
  lsp,
  completion,
];
