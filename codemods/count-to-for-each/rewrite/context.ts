import type { Expression } from "../../../src/hcl/syntax.ts";
import { listName, NewNames } from "../../../src/refactor/edits/names.ts";
import { NewLocals } from "../../../src/refactor/edits/new-locals.ts";
import { Rewriter } from "../../../src/refactor/edits/rewriter.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import type { KeyCode } from "./key-code.ts";

function listIdOf({ conversion: { block, source } }: KeyCode): string {
  return `${block.module.dir}\0${listName(source.selector.list) ?? source.selector.id}`;
}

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
  private readonly codesByList = new Map<string, KeyCode[]>();

  add(code: KeyCode): void {
    this.codes.set(code.conversion.block, code);
    this.codesByList.getOrInsert(listIdOf(code), []).push(code);
  }

  /** The blocks of a module that take their keys from a list of the same name, in source order. */
  codesOver(code: KeyCode): KeyCode[] {
    return this.codesByList.get(listIdOf(code)) ?? [];
  }
}
