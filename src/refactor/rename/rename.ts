import { type Declaration, hasState } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { removeBlocks, replace } from "../edits/block-edits.ts";
import type { Addition, Fix } from "../fix.ts";
import { BlockMoves } from "../moves/block-moves.ts";
import { whyDownloadIsUnread, whyDownloadShowsPath } from "../path-module.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Context, Refactoring, Report } from "../report.ts";
import { declarerOf } from "./declarations.ts";
import { findOccurrences } from "./find-occurrences.ts";
import { guardMessageEdits } from "./guard-messages.ts";
import { matchingRenamings, namedRenaming, type Renaming, whyInvalid } from "./names.ts";
import type { Occurrence, Occurrences } from "./occurrences.ts";
import { checkRemoteStateReaders } from "./outputs/remote-state.ts";
import { notesOnInterface, notesOnMoves, whyUsedOutOfSight } from "./outside.ts";
import { blocksKeeping, keepOldName, needsOldName } from "./variables/old-name.ts";
import { otherTakerOf } from "./variables/var-files.ts";

/** Renames a resource, a data source, a call, a variable, a local or an output. `to` is its new address or name. */
export function rename(from: string, to: string): Refactoring {
  return {
    id: "rename",
    run: (module, context) => new Renamer(module, context, [namedRenaming(module, from, to)]).reports(),
  };
}

/** Renames every resource, data source and call whose name matches, as `String.replace` would. */
export function renameMatching(pattern: RegExp, replacement: string): Refactoring {
  return {
    id: "rename",
    run: (module, context) => new Renamer(module, context, matchingRenamings(module, pattern, replacement)).reports(),
  };
}

const UNREAD_DOWNLOAD =
  "A remote module gets another folder, and tfmod has not seen its code. If it puts path.module into a value, the plan changes that value.";

/** Refuses a call whose downloads show their folders, and notes those that cannot be checked. */
function checkDownloads(block: Declaration, { notes }: Occurrences): Refusal | undefined {
  if (block.kind !== "module") return undefined;
  if (whyDownloadIsUnread(block)) notes.add(UNREAD_DOWNLOAD);
  return whyDownloadShowsPath(block);
}

function taken(why: string, nextStep = "Choose another name."): Refusal {
  return refuse("name-taken", why, nextStep);
}

/** Builds the one fix that makes some renamings in a module at once. */
class Renamer {
  private readonly fix: Fix & { additions: Addition[] } = { edits: [], additions: [] };
  private readonly removed: Declaration[] = [];
  private readonly sources: Set<string>;
  private readonly byTarget: Map<string, Renaming[]>;
  private readonly found: Map<string, Occurrences>;
  private moves?: BlockMoves;

  constructor(
    private readonly module: Module,
    private readonly context: Context,
    private readonly renamings: readonly Renaming[],
  ) {
    this.sources = new Set(renamings.map(({ from }) => from));
    this.byTarget = Map.groupBy(renamings, ({ to }) => to);
    const addresses = renamings.flatMap((one) => (whyInvalid(one) ? [] : [one.from, one.to]));
    this.found = findOccurrences(module, addresses);
  }

  reports(): Report[] {
    const { module, renamings, fix } = this;
    const blocks = renamings.map(({ from }) => declarerOf(module, from)!);
    const moved = blocks.filter(hasState);
    const reports = renamings.map((renaming, at): Report => {
      const block = blocks[at]!;
      const { from, to } = renaming;
      const refusal = whyInvalid(renaming) ?? this.add(block, renaming);
      if (refusal) return { block, message: `${from} cannot become ${to}.`, notes: [refusal.why!], refusal };
      const notes = [
        ...this.found.get(from)!.notes,
        ...(this.moves?.notesOn([block]) ?? []),
        ...(block === moved.at(-1) ? notesOnMoves(moved) : []),
      ];
      return { block, message: `${from} becomes ${to}.`, notes, fix };
    });
    const { moves = [], edits = [], removed = [] } = this.moves ?? {};
    fix.edits = fix.edits.concat(edits, removeBlocks([...this.removed, ...removed]));
    fix.state = moves;
    return reports;
  }

  private add(block: Declaration, renaming: Renaming): Refusal | undefined {
    const [old, wanted] = [this.found.get(renaming.from)!, this.found.get(renaming.to)!];
    const isInterface = block.kind === "variable" || block.kind === "output";
    if (isInterface) for (const note of notesOnInterface(block, renaming.to)) old.notes.add(note);
    if (block.kind === "output" && deploymentsIn(block.module.project).isRoot(block.module))
      checkRemoteStateReaders(old);
    const kept = block.kind === "variable" ? blocksKeeping(this.module, wanted.name, old.name) : [];
    const refusal = this.whyTaken(block, old, wanted, kept) ?? this.whyUnsafe(block, old, wanted);
    if (refusal) return refusal;

    for (const occurrence of old.all) {
      if (!occurrence.isInMove) this.fix.edits.push(replace(occurrence.file, occurrence, wanted.name));
    }
    this.fix.edits.push(...guardMessageEdits(block, wanted.name));
    this.removed.push(...kept);
    if (block.kind === "output") this.fix.renamedOutput = { module: this.module, from: old.name, to: wanted.name };
    if (block.kind === "variable" && this.module.project.options.guard !== false && needsOldName(block, old)) {
      this.fix.additions.push(...keepOldName(block, wanted.name));
      old.notes.add(
        `${old.address} stays declared, so that a plan which still sets it fails. Delete it once none does.`,
      );
    }
    return hasState(block)
      ? (this.moves ??= new BlockMoves(block, this.context)).add(block, [wanted.address])
      : undefined;
  }

  /** Why some use of the old name would be left behind, or some value would change. */
  private whyUnsafe(block: Declaration, old: Occurrences, wanted: Occurrences): Refusal | undefined {
    return (
      whyUsedOutOfSight(block) ??
      old.refusals[0] ??
      wanted.refusals[0] ??
      this.whyUnwritable(old, wanted) ??
      checkDownloads(block, old)
    );
  }

  private isIgnored({ file }: Occurrence): boolean {
    return this.module.project.repository.isIgnored(file.path);
  }

  /** `kept` are the blocks that only keep the wanted name declared since an earlier rename. */
  private whyTaken(
    block: Declaration,
    old: Occurrences,
    wanted: Occurrences,
    kept: Declaration[],
  ): Refusal | undefined {
    const rival = this.byTarget.get(wanted.address)!.find(({ from }) => from !== old.address);
    if (rival) return taken(`${rival.from} would get the same name.`, "Change the pattern or the replacement.");
    if (this.sources.has(wanted.address)) {
      const why = `${wanted.address} is renamed too, and moved blocks would take both to the same place.`;
      const nextStep = "Rename that block first. Once its move is applied everywhere and deleted, the name is free.";
      return hasState(block) ? taken(why, nextStep) : undefined;
    }
    const isKept = ({ file, start }: Occurrence): boolean =>
      kept.some(({ file: own, range }) => own === file && range.start <= start && start < range.end);
    // A var file that git ignores is the user's to change, which may be done first.
    const isReady = (use: Occurrence): boolean =>
      block.kind === "variable" && !use.isDeclaration && this.isIgnored(use);
    const use = wanted.all.find((one) => !one.isInMove && !isKept(one) && !isReady(one));
    const place = use && wanted.placeOf(use.file, use);
    if (use) return taken(use.isDeclaration ? `${place} already declares it.` : `${place} already uses that name.`);
    return block.kind === "variable" ? this.whyCaptured(old, wanted) : undefined;
  }

  /** Why a value would reach a variable that it does not reach now. */
  private whyCaptured(old: Occurrences, { name }: Occurrences): Refusal | undefined {
    const other = otherTakerOf(old, name);
    if (other) return taken(`What sets it is also passed to ${other.name}, which has a variable ${name}.`);
    const { env } = this.module.project.options.inputs;
    const value = env[`TF_VAR_${name}`];
    const isOther = value !== undefined && value !== env[`TF_VAR_${old.name}`];
    return isOther ? taken(`TF_VAR_${name} is set, and would change its value.`) : undefined;
  }

  private whyUnwritable(old: Occurrences, wanted: Occurrences): Refusal | undefined {
    const ignored = old.all.find((one) => !one.isInMove && !one.isDeclaration && this.isIgnored(one));
    if (!ignored || !old.address.startsWith("var.") || !/\.tfvars/.test(ignored.file.path)) return undefined;
    const why = `${old.placeOf(ignored.file, ignored)} sets it, in a file that git ignores.`;
    return refuse("unrewritable-file", why, `Change it to ${wanted.name} there by hand, and run tfmod again.`);
  }
}
