import type { Expression } from "../../../src/hcl/syntax.ts";
import { listName, NewNames } from "../../../src/refactor/edits/names.ts";
import { NewLocals } from "../../../src/refactor/edits/new-locals.ts";
import { Rewriter } from "../../../src/refactor/edits/rewriter.ts";
import { inputAdder } from "../../../src/refactor/edits/unit-inputs.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import type { Unit } from "../../../src/terraform/terragrunt/unit.ts";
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
  /** In each module that gets a `required_version`, the `import` block that it follows. */
  readonly versionHolders = new Map<Module, Declaration>();
  private readonly inputsByUnit = new Map<Unit, { owner: Declaration; entries: string[] }>();
  private readonly codesByList = new Map<string, KeyCode[]>();

  add(code: KeyCode): void {
    this.codes.set(code.conversion.block, code);
    this.codesByList.getOrInsert(listIdOf(code), []).push(code);
  }

  /** Adds an entry to a Terragrunt unit's `inputs`, if its file can take one. All the entries for one unit make one edit. */
  setUnitInput(owner: Declaration, unit: Unit, entry: string): boolean {
    const add = inputAdder(unit);
    if (!add) return false;
    const pending = this.inputsByUnit.getOrInsert(unit, { owner, entries: [] });
    if (pending.entries.length === 0) this.rewriter.insert(owner, () => [add(pending.entries)]);
    pending.entries.push(entry);
    this.rewriter.join(pending.owner, owner);
    return true;
  }

  /** The blocks of a module that take their keys from a list of the same name, in source order. */
  codesOver(code: KeyCode): KeyCode[] {
    return this.codesByList.get(listIdOf(code)) ?? [];
  }
}
