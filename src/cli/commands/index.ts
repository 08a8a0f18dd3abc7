import { check } from "./check.ts";
import { completion } from "./completion.ts";
import { explain } from "./explain.ts";
import { fix } from "./fix.ts";
import { lsp } from "./lsp.ts";
import { rename } from "./rename.ts";
import { verify } from "./verify.ts";

/** In the order of `tfmod --help`. */
// prettier-ignore
export const COMMANDS = [
  fix,
  check,
  rename,
  verify,
  explain,
  lsp,
  completion,
];
