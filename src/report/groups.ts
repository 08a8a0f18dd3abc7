import path from "node:path";
import { addTo, tally } from "../common/memo.ts";
import { counted } from "../common/text.ts";
import type { Finding } from "../engine/outcome.ts";
import { shellWord } from "../refactor/moves/script.ts";
import { listed } from "../refactor/wording.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath } from "./paths.ts";
import { guardsOf, isUnsafe, levelOf } from "./summary.ts";
import { guardSentence, notesOf } from "./wording.ts";

/** What a person reads to the end. A report that is longer gets a more compact layout. */
const MAX_BYTES = 15_000;

/** How far a report is condensed. */
export interface ReportLayout {
  /** Which findings are grouped with their like. An urgent finding never is. */
  grouped: "none" | "refusals" | "all";
  /** Whether each module has groups of its own. */
  byModule: boolean;
  /** The most items in any one list. */
  limit: number;
}

const FULL: ReportLayout = { grouped: "none", byModule: true, limit: Infinity };
const CONDENSED: ReportLayout[] = [
  { grouped: "refusals", byModule: true, limit: Infinity },
  { grouped: "all", byModule: true, limit: 10 },
  { grouped: "all", byModule: true, limit: 3 },
  ...[40, 20, 10, 5, 2].map((limit): ReportLayout => ({ grouped: "all", byModule: false, limit })),
];

/** The most detailed layout in which a report is short enough. */
export function layoutFor(
  { verbose, refactoring }: RenderOptions,
  render: (layout: ReportLayout) => string,
): ReportLayout {
  if (verbose) return FULL;
  // Each refusal of a refactoring is about another object.
  const layouts = refactoring ? [FULL, ...CONDENSED] : CONDENSED;
  return layouts.find((layout) => Buffer.byteLength(render(layout)) <= MAX_BYTES) ?? layouts.at(-1)!;
}

export type Group = [Finding, ...Finding[]];

function groupedBy(findings: readonly Finding[], keyOf: (finding: Finding) => unknown): Group[] {
  return [...Map.groupBy(findings, keyOf).values()] as Group[];
}

function moduleOf({ file }: Finding): string {
  return path.dirname(file);
}

/** Findings with one label and one next step, in the order of each group's first. */
export function groupsOf(findings: readonly Finding[], { grouped, byModule }: ReportLayout): Group[] {
  return groupedBy(findings, (finding) => {
    const { codemod, status, reason, nextStep, flags, fix, isPartial } = finding;
    if (grouped === "none" || (fix && grouped === "refusals") || levelOf(finding) === "error") return finding;
    const label = [codemod, status, reason, flags, isPartial, isUnsafe(finding), fix?.applyFirst];
    return JSON.stringify(byModule ? [label, moduleOf(finding), nextStep] : label);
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

/** Where a group's findings are, and its rows. A row is a line, followed by the lines that go below that one. */
export function outlineOf(
  group: Group,
  { byModule, limit }: ReportLayout,
  spell: GroupSpelling,
): { where: string; rows: string[][] } {
  const [first] = group;
  const modules = groupedBy(group, moduleOf);
  const where = modules.length > 1 ? counted(modules.length, "module") : spell.folder(moduleOf(first));
  const example = spell.sentence(`For example: ${first.message}`);
  const places = (findings: Group): string[] => limited(findings.map(spell.place), limit);
  if (!byModule) {
    const rows = modules.map(
      (own) => `${spell.folder(moduleOf(own[0]))}: ${listed(own.map(({ address }) => spell.name(address)))}`,
    );
    return { where, rows: [[example, ...limited(rows, limit, (rest) => `${rest} modules`)]] };
  }
  if (first.fix) return { where, rows: [[example, ...places(group)]] };
  const causes = groupedBy(group, causeOf);
  const rows = causes.slice(0, limit).map((own) => [spell.sentence(causeOf(own[0])), ...places(own)]);
  const rest = causes.slice(limit).flat().length;
  return { where, rows: rest > 0 ? [...rows, [`and ${rest} more, with other causes`]] : rows };
}

/** The notes that at least half of a group has, and then its next step. */
export function sharedRemarks(group: Group): string[] {
  const counts = tally(group.flatMap((finding) => [...new Set(notesOf(finding))]));
  const notes = [...counts]
    .filter(([, count]) => count > 1 && count >= group.length / 2)
    .map(([note, count]) => (count === group.length ? note : `For ${count} of these: ${note}`));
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
  const bySentence = new Map<string, string[]>();
  const guards = guardsOf(findings).toSorted((a, b) => Math.sign(a.inputs.length) - Math.sign(b.inputs.length));
  for (const guard of guards) addTo(bySentence, guardSentence(guard), guard.path);
  return [...bySentence];
}

/** The first items of a list, and then one that counts the rest. */
export function limited(
  items: readonly string[],
  limit: number,
  more: (rest: string) => string = (rest) => rest,
): string[] {
  return items.length > limit + 1 ? [...items.slice(0, limit), more(`and ${items.length - limit} more`)] : [...items];
}
