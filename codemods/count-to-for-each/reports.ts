import { repetitionIn } from "../../src/hcl/access.ts";
import { stepsText } from "../../src/hcl/steps.ts";
import type { Fix } from "../../src/refactor/fix.ts";
import { keyInWords } from "../../src/refactor/keys/items/shift.ts";
import { shiftIn } from "../../src/refactor/keys/placement.ts";
import { originsInWords } from "../../src/refactor/keys/provenance.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Report } from "../../src/refactor/report.ts";
import { listed } from "../../src/refactor/wording.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { moduleInWords } from "../../src/terraform/config/module-names.ts";
import { type Reference, referencesIn, referencesTo } from "../../src/terraform/config/references.ts";
import type { Conversion } from "./conversion.ts";
import { versionNote } from "./requirements.ts";
import { needsMap } from "./rewrite/forward-keys.ts";
import type { RewrittenBlock } from "./rewrite/index.ts";
import { pinNotes, remainingNotes } from "./rewrite/remaining.ts";

const MAX_QUOTED_CODE = 60;

function where(block: Declaration): Pick<Report, "block" | "range"> {
  return { block, range: repetitionIn(block.block) };
}

function keyInSentence({ block, source }: Conversion): string {
  const { owner, selector, idFlow } = source;
  const code = selector.list.file.slice(selector.list.node);
  const list = code.length > MAX_QUOTED_CODE || code.includes("\n") ? "its list" : code;
  if (owner !== block) return `the keys of ${owner.address}`;
  if (idFlow?.kind === "entries") return `the keys of the map behind ${list}`;
  if (idFlow?.kind === "repeated") return `each item of ${list} and the number of its repetition`;
  if (idFlow && needsMap(idFlow)) return `the names of the blocks in ${list}, which becomes a map`;
  if (idFlow) return `the keys of the instances behind ${list}`;
  if (selector.isMap) return `the keys of ${list}`;
  if (selector.computed && !selector.separator) return `its tfmod-key expression for each item in ${list}`;
  const fields = selector.fields
    .filter((steps) => steps.length > 0)
    .map((steps) => stepsText(steps).replace(/^\./, "").replace(/^\[/, "element ["));
  return fields.length > 0 ? `the ${listed(fields)} of each item in ${list}` : `the items of ${list}`;
}

/** The locals that the block read, and that nothing reads after the fix. Removing them is left to the user. */
function orphanedLocals(block: Declaration, { edits }: Fix): string[] {
  const own = edits.filter(
    ({ file, start }) => file === block.file && start >= block.range.start && start <= block.range.end + 1,
  );
  const isRemoved = ({ file, node }: Reference): boolean =>
    file === block.file && own.some(({ start, end }) => start <= node.start && node.end <= end);
  const removed = referencesIn(block).filter((one) => one.address.startsWith("local.") && isRemoved(one));
  return [...new Set(removed.map(({ address }) => address))].filter(
    (address) =>
      referencesTo(block.module, address).every(isRemoved) && !edits.some(({ text }) => text.includes(address)),
  );
}

/** What is left to do where no moves were written. For a published module, this is the note for its next release. */
function deferralNotes({ block, deferral }: Conversion): string[] {
  const roots = block.kind === "data" ? [] : (deferral?.roots ?? []);
  const guarded = roots.filter(({ isPublished }) => !isPublished).map(({ folder }) => moduleInWords(folder));
  const notes = [
    guarded.length > 0 &&
      `No moves are written for ${listed(guarded)}: run tfmod moves in each deployment before its next apply.`,
    guarded.length < roots.length &&
      "Upgrade note: its instances get new addresses, so release this as a major version. Each caller runs tfmod moves after terraform init -upgrade, or its plan replaces them. The keys must be distinct, and known at plan time.",
  ];
  return notes.filter((note) => typeof note === "string");
}

/** A description is the user's text, so it is left for the user to reword. */
function descriptionNote(variable: Declaration): string | false {
  const description = variable.argument("description");
  return (
    description !== undefined &&
    /\b(list|array)s?\b/i.test(description.file.slice(description.node)) &&
    `${variable.address} is now a map, and its description still speaks of a list.`
  );
}

function notesOn(conversion: Conversion, { positions, fix, retyped }: RewrittenBlock): string[] {
  const { block, source, evaluations } = conversion;
  const active = evaluations.filter(({ result }) => !result.isDisabled);
  const keys = new Set(
    active
      .flatMap(({ result }) => (result.keys?.isFromState ? result.applied : result.current))
      .filter((key) => key !== undefined),
  );
  const shift = evaluations.map((evaluation) => shiftIn(evaluation, block)).find(Boolean);
  const isFromState = evaluations.some(
    ({ result }) =>
      result.keys?.isFromState && result.applied.some((key, position) => key !== result.current[position]),
  );
  const origins = originsInWords(active, source);
  const notes = [
    keys.size > 0
      ? `Keys: ${listed([...keys].map(keyInWords))}${origins ? `, from ${origins}` : ""}.`
      : !conversion.deferral && "It has no instances under the values in sight.",
    ...deferralNotes(conversion),
    shift && `Under count, ${shift}. The moves follow the list as it was applied.`,
    !shift && isFromState && "The state has other keys than the code in sight, and the moves follow the state.",
    ...pinNotes(positions),
    ...remainingNotes(positions),
    ...orphanedLocals(block, fix).map((address) => `Nothing reads ${address} any more.`),
    retyped && descriptionNote(retyped),
    versionNote(block),
  ];
  return notes.filter((note) => typeof note === "string");
}

export function conversionReport(conversion: Conversion, result: RewrittenBlock): Report {
  const { block } = conversion;
  const message = `${block.address} is tied to positions in a list; for_each keys it by ${keyInSentence(conversion)}.`;
  return {
    ...where(block),
    message,
    notes: notesOn(conversion, result),
    fix: result.fix,
    isPartial: remainingNotes(result.positions).length > 0,
  };
}

export function refusalReport(block: Declaration, refusal: Refusal): Report {
  const { why, origin, isUrgent } = refusal;
  const other =
    origin && `${origin.address}${origin.module === block.module ? "" : ` in ${moduleInWords(origin.module)}`}`;
  const problem = isUrgent
    ? "has shifted"
    : other
      ? `can only be keyed together with ${other}, which cannot be`
      : "is tied to positions in a list, and cannot be keyed";
  return { ...where(block), message: `${block.address} ${problem}: ${why}.`, isUrgent, refusal };
}
