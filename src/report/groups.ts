import path from "node:path";
import { tally } from "../common/tally.ts";
import { counted } from "../common/text.ts";
import type { Finding } from "../engine/outcome.ts";
import type { SourceError } from "../hcl/source-error.ts";
import { shellWord } from "../refactor/moves/script.ts";
import { listed } from "../refactor/wording.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath } from "./paths.ts";
import { guardsOf, isUnsafe, levelOf } from "./summary.ts";
import { guardSentence, notesOf } from "./wording.ts";

/** What a person reads to the end. A report that is longer gets a more compact layout. */
const MAX_BYTES = 15_000;
/** From this many, fixes, causes and errors that differ only in names are shown as one. */
const MANY = 5;
/** An address or a path. */
const NAME = /[\w\x80-\uffff./-]*[./][\w\x80-\uffff-]+/g;

/** How far a report is condensed. */
export interface ReportLayout {
  /** Whether alike refusals and errors are grouped. An urgent finding never is. */
  isGrouped: boolean;
  /** The fewest alike fixes that are grouped too. */
  minFixes: number;
  /** Whether each module has groups of its own. */
  byModule: boolean;
  /** The most items in any one list. */
  limit: number;
}

const FULL: ReportLayout = { isGrouped: false, minFixes: Infinity, byModule: true, limit: Infinity };
const CONDENSED: ReportLayout[] = [
  ...[10, 3].map((limit) => ({ isGrouped: true, minFixes: 2, byModule: true, limit })),
  ...[40, 20, 10, 5, 2].map((limit) => ({ isGrouped: true, minFixes: 2, byModule: false, limit })),
];

/** The most detailed layout in which a report is short enough. */
export function layoutFor(
  { verbose, refactoring, command }: RenderOptions,
  render: (layout: ReportLayout) => string,
): ReportLayout {
  if (verbose) return FULL;
  // Whoever runs `fix` has each change to review, and each refusal of a refactoring is about another object.
  const grouped = { ...FULL, isGrouped: true, minFixes: command === "check" ? MANY : Infinity };
  const layouts = [...(refactoring ? [FULL] : []), grouped, ...CONDENSED];
  return layouts.find((layout) => Buffer.byteLength(render(layout)) <= MAX_BYTES) ?? layouts.at(-1)!;
}

export type Group = [Finding, ...Finding[]];

function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  return [...Map.groupBy(items, keyOf).values()] as [Item, ...Item[]][];
}

/** Gives a sentence without its names, if many of these sentences are then the same. */
function commonForms(sentences: readonly string[]): (sentence: string) => string | undefined {
  const counts = tally(sentences.map(withoutNames));
  return (sentence) => (counts.get(withoutNames(sentence))! >= MANY ? withoutNames(sentence) : undefined);
}

function withoutNames(sentence: string): string {
  return sentence.replace(NAME, "");
}

function moduleOf({ file }: Finding): string {
  return path.dirname(file);
}

/** Findings with one label and one next step, in the order of each group's first. */
export function groupsOf(findings: readonly Finding[], { isGrouped, minFixes, byModule }: ReportLayout): Group[] {
  const keyOf = (finding: Finding): unknown => {
    const { codemod, status, reason, nextStep, flags, fix, isPartial } = finding;
    if (!isGrouped || levelOf(finding) === "error") return finding;
    const label = [codemod, status, reason, flags, isPartial, isUnsafe(finding), fix?.applyFirst];
    return JSON.stringify(byModule ? [label, moduleOf(finding), nextStep] : label);
  };
  const counts = tally(findings.map(keyOf));
  return groupedBy(findings, (one) => (one.fix && counts.get(keyOf(one))! < minFixes ? one : keyOf(one)));
}

/** The errors to show, each with what there is to say of those that it stands for. */
export function errorsInWords(
  errors: readonly SourceError[],
  { isGrouped }: ReportLayout,
  folder: (dir: string) => string,
): [SourceError, string | undefined][] {
  const formOf = commonForms(errors.map(({ message }) => message));
  const groups = groupedBy(errors, (error) => (isGrouped && formOf(error.message)) || error);
  return groups.map(([first, ...others]) => {
    const folders = listed(others.map((error) => folder(path.dirname(error.path))));
    return [first, others.length > 0 ? `and ${others.length} more like it, in ${folders}` : undefined];
  });
}

/** How a format writes the parts of a group. */
interface GroupSpelling {
  sentence(text: string): string;
  name(address: string): string;
  folder(dir: string): string;
  place(finding: Finding): string;
}

function causeOf({ why, notes, message }: Finding): string {
  return why && !notes.includes(why) ? `Cause: ${why}.` : message;
}

/** A cause, and then its findings. Where their causes differ in names, each has its own beside it. */
function causeRow(group: Group, limit: number, spell: GroupSpelling): string[] {
  const names = group.map((finding) => new Set(causeOf(finding).match(NAME)));
  const common = names.reduce((a, b) => a.intersection(b));
  const places = group.map((finding, at) => {
    const own = [...names[at]!.difference(common)].filter((name) => name !== finding.address);
    return spell.place(finding) + (own.length > 0 ? ` (${listed(own.map(spell.name))})` : "");
  });
  const cause = causeOf(group[0]);
  const isShared = group.every((finding) => causeOf(finding) === cause);
  const sentence = isShared ? cause : `For example: ${cause.replace(/^Cause: /, "")}`;
  return [spell.sentence(sentence), ...limited(places, limit)];
}

/** Where a group's findings are, and its rows. A row is a line, followed by the lines that go below that one. */
export function outlineOf(
  group: Group,
  { limit }: ReportLayout,
  spell: GroupSpelling,
): { where: string; rows: string[][] } {
  const [first] = group;
  const modules = groupedBy(group, moduleOf);
  const where = modules.length > 1 ? counted(modules.length, "module") : spell.folder(moduleOf(first));
  const example = spell.sentence(`For example: ${first.message}`);
  if (modules.length > 1) {
    const rows = modules.map(
      (own) => `${spell.folder(moduleOf(own[0]))}: ${listed(own.map(({ address }) => spell.name(address)))}`,
    );
    return { where, rows: [[example, ...limited(rows, limit, (rest) => `${rest} modules`)]] };
  }
  if (first.fix) return { where, rows: [[example, ...limited(group.map(spell.place), limit)]] };
  const formOf = commonForms(group.map(causeOf));
  const causes = groupedBy(group, (finding) => formOf(causeOf(finding)) ?? causeOf(finding));
  const rows = causes.slice(0, limit).map((own) => causeRow(own, limit, spell));
  const rest = causes.slice(limit).flat().length;
  return { where, rows: rest > 0 ? [...rows, [`and ${rest} more, with other causes`]] : rows };
}

/** The notes that at least half of a group has, those that say what a partial fix leaves, and then its next step. */
export function sharedRemarks(group: Group, { limit }: ReportLayout): string[] {
  const counts = tally(group.flatMap((finding) => [...new Set(notesOf(finding))]));
  const isCommon = (note: string): boolean => counts.get(note)! >= Math.max(2, group.length / 2);
  const withScope = (note: string): string => {
    const holders = group.filter((finding) => notesOf(finding).includes(note));
    if (holders.length === group.length) return note;
    return `For ${isCommon(note) ? `${holders.length} of these` : listed(holders.map(({ address }) => address))}: ${note}`;
  };
  const left = [...counts.keys()].filter((note) => !isCommon(note) && note.startsWith("Still "));
  const notes = [
    ...[...counts.keys()].filter(isCommon).map(withScope),
    ...limited(left.map(withScope), limit, (rest) => `${rest} notes on what is left`),
  ];
  const [{ nextStep }] = group;
  const isShared = group.every((finding) => finding.nextStep === nextStep);
  return nextStep ? [...notes, `Next${isShared ? "" : ", for the first"}: ${nextStep}`] : notes;
}

/** The command that may unlock a group's first module. */
export function commandFor([first]: Group, { cwd, inputFlags }: RenderOptions): string | undefined {
  const { flags, rootToInit, rootToPull } = first;
  const folder = (dir: string): string => relativePath(cwd, dir).replace(/^-/, "./-");
  const terraformIn = (dir: string): string =>
    folder(dir) === "." ? "terraform" : `terraform ${shellWord(`-chdir=${folder(dir)}`)}`;
  if (rootToInit) return `${terraformIn(rootToInit)} init`;
  if (!flags || !inputFlags) return undefined;
  const fix = ["tfmod", "fix", folder(moduleOf(first)), ...inputFlags, ...flags].map(shellWord).join(" ");
  return rootToPull ? `${terraformIn(rootToPull)} state pull | ${fix}` : fix;
}

/** The guards' files, by what there is to say of them. Closed guards come first, so that no limit hides them. */
export function guardsInWords(findings: Finding[]): [sentence: string, files: string[]][] {
  const guards = guardsOf(findings).toSorted((a, b) => Math.sign(a.inputs.length) - Math.sign(b.inputs.length));
  return [...Map.groupBy(guards, guardSentence)].map(([sentence, own]) => [sentence, own.map((guard) => guard.path)]);
}

/** The first items of a list, and then one that counts the rest. */
export function limited(
  items: readonly string[],
  limit: number,
  more: (rest: string) => string = (rest) => rest,
): string[] {
  return items.length > limit + 1 ? [...items.slice(0, limit), more(`and ${items.length - limit} more`)] : [...items];
}
