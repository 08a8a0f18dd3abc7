import type { Expression } from "../../../src/hcl/syntax.ts";
import { NewNames } from "../../../src/refactor/edits/names.ts";
import { NewLocals } from "../../../src/refactor/edits/new-locals.ts";
import { Rewriter } from "../../../src/refactor/edits/rewriter.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import type { KeyCode } from "./key-code.ts";

/** What all the rewrites of one run share. */
export class RewriteContext {
  readonly rewriter = new Rewriter();
  readonly names = new NewNames();
  readonly locals = new NewLocals(this.rewriter, this.names);
  readonly codes = new Map<Declaration, KeyCode>();
  /** Lookups that are replaced whole, so that the references in them need no rewrite of their own. */
  readonly replaced = new Set<Expression>();
  /** Sources whose list is written out more than once. */
  readonly reused = new Set<KeySource>();
}
