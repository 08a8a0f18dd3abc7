import type { HclFile } from "../../hcl/file.ts";
import type { Range } from "../../hcl/syntax.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { Reason } from "../reasons.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { placeIn } from "../wording.ts";

/** One place where the name of a block or a local is written. The range is that of the name alone, without quotes. */
export interface Occurrence extends Range {
  file: HclFile;
  isDeclaration?: boolean;
  /** A `moved` block is history, and keeps the name. */
  isInMove?: boolean;
}

/** `db` in `aws_db_instance.db`. */
export function nameIn(address: string): string {
  return address.slice(address.lastIndexOf(".") + 1);
}

/** Everything that a search finds about one address, whether or not the module declares it. */
export class Occurrences {
  readonly name: string;
  /** The uses that cannot be followed. */
  readonly refusals: Refusal[] = [];
  /** What a rename leaves to be changed by hand. */
  readonly notes = new Set<string>();
  /** Other modules that are passed a variable's setting, and would take it if they had a variable of its name. */
  readonly alsoFed = new Set<Module>();
  private readonly byPlace = new Map<string, Occurrence>();

  constructor(
    readonly module: Module,
    readonly address: string,
  ) {
    this.name = nameIn(address);
  }

  get all(): Occurrence[] {
    return [...this.byPlace.values()];
  }

  /** Adds the name that ends a range: `var.size`, `"size"`, or the header of a block. */
  addLast(file: HclFile, range: Range, role?: Partial<Occurrence>): void {
    const end = range.start + file.slice(range).replace(/"?[\s:[]*$/, "").length;
    this.add(file, end - this.name.length, role);
  }

  /** Adds the name that starts a range: `size = 1` or `"size": 1`. */
  addFirst(file: HclFile, { start }: Range, role?: Partial<Occurrence>): void {
    this.add(file, file.text[start] === '"' ? start + 1 : start, role);
  }

  /** Adds the key of an object's entry: `size`, `"size"` or `("size")`. */
  addKey(file: HclFile, key: Range): void {
    this.add(file, key.start + Math.max(file.slice(key).indexOf(this.name), 0));
  }

  private add(file: HclFile, start: number, role?: Partial<Occurrence>): void {
    const occurrence = { ...role, file, start, end: start + this.name.length };
    if (file.slice(occurrence) === this.name) this.byPlace.set(`${start}\0${file.path}`, occurrence);
    else this.refuseAt(file, occurrence, "spells the name with escapes", "Write the name plainly there.");
  }

  /** `infra/main.tf:12` */
  placeOf(file: HclFile, at: Pick<Range, "start">): string {
    return placeIn(this.module, file, at);
  }

  /** Records a use that cannot be followed. `problem` says what the code at that place does. */
  refuseAt(file: HclFile, at: Range, problem: string, nextStep: string, reason: Reason = "unfollowed-use"): void {
    this.refusals.push(refuse(reason, `${this.placeOf(file, at)} ${problem}.`, nextStep));
  }

  refuseSharedOverride(file: HclFile, override: Range): void {
    const problem = "is an override that also applies to the runs of another module";
    this.refuseAt(file, override, problem, "Move it into the run blocks that need it.", "shared-setting");
  }

  /** Refuses where one of Terragrunt's files reads the name from what a pattern matches, by a way that is not followed. */
  refuseInTerragruntText(source: string, problem: string): void {
    const { project } = this.module;
    const pattern = new RegExp(String.raw`${source}(\.|\["|, *")${this.name}(?![\w-])`);
    for (const path of project.inventory.hclFiles) {
      const start = project.files.readLoosely(path).search(pattern);
      if (start >= 0) this.refuseAt(project.file(path)!, { start, end: start }, problem, "Rename it by hand.");
    }
  }
}
