import { codemods } from "../../codemods/index.ts";
import { counted } from "../common/text.ts";
import type { Finding, Outcome } from "../engine/outcome.ts";
import { listed } from "../refactor/wording.ts";
import {
  commandFor,
  errorsInWords,
  type Group,
  groupsOf,
  guardsInWords,
  layoutFor,
  limited,
  outlineOf,
  type ReportLayout,
  sharedRemarks,
} from "./groups.ts";
import { code, prose } from "./markdown-text.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath, repositoryRoot } from "./paths.ts";
import { isUnsafe, levelOf, movesOf } from "./summary.ts";
import { APPLY_FIRST, MORE_DETAIL, proofSentence, reasonsLine, remarks, summaryLine } from "./wording.ts";

/** GitHub's limit for a description is in characters, so a count of bytes is on the safe side. */
const MAX_BYTES = 65_536;
const SEE_JSON = "`--format json` lists them all.";

export function renderMarkdown(outcome: Outcome, options: RenderOptions): string {
  const inLayout = (layout: ReportLayout, moves: number): string =>
    new MarkdownReport(outcome, options, layout).text(moves);
  // Folded moves cost a reader nothing, so they have no say in the layout.
  const layout = layoutFor(options, (one) => inLayout(one, 0));
  for (let moves = Math.min(movesOf(outcome.findings).length, MAX_BYTES / 16); ; moves = Math.floor(moves * 0.9)) {
    const text = inLayout(layout, moves);
    if (Buffer.byteLength(text) <= MAX_BYTES) return text;
    if (moves === 0) return options.verbose ? renderMarkdown(outcome, { ...options, verbose: false }) : cutShort(text);
  }
}

/** Only urgent findings, which are never grouped, can make a description this long. */
function cutShort(text: string): string {
  const kept = Buffer.from(text)
    .subarray(0, MAX_BYTES - 100)
    .toString();
  return `${kept.slice(0, kept.lastIndexOf("\n"))}\n\nThe rest did not fit here. ${SEE_JSON}\n`;
}

function section(heading: string, ...paragraphs: string[]): string[] {
  return paragraphs.some(Boolean) ? [heading, ...paragraphs.filter(Boolean)] : [];
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** A bullet's text, with a list below it. */
function nested(text: string, items: readonly string[]): string {
  return [text, ...items.map((item) => `- ${item}`)].join("\n").replaceAll("\n", "\n  ");
}

class MarkdownReport {
  private readonly root: string;
  private readonly made: Finding[];

  constructor(
    private readonly outcome: Outcome,
    private readonly options: RenderOptions,
    private readonly layout: ReportLayout,
  ) {
    this.root = repositoryRoot(options.cwd);
    this.made = outcome.findings.filter(({ fix }) => fix);
  }

  /** The whole description, with at most this many moves. */
  text(moves: number): string {
    const { outcome, options, made } = this;
    const left = outcome.findings.filter(({ fix }) => !fix).toSorted((a, b) => Number(b.isUrgent) - Number(a.isUrgent));
    const errors = errorsInWords(outcome.errors, this.layout, (dir) => this.file(dir)).map(
      ([{ path, position, message }, more]) =>
        nested(`${this.file(path, position?.line)}: ${prose(message)}`, more ? [more] : []),
    );
    const paragraphs = [
      `**tfmod${options.refactoring ? ` ${options.refactoring.id}` : ""}:** ${prose(summaryLine(outcome, options))}`,
      ...section("## Before you merge", bullets(made.length > 0 ? [this.proof(), ...this.warnings()] : [])),
      ...section(
        made.some(({ status }) => status === "fixed") ? "## What changed" : "## What would change",
        ...this.changes(),
      ),
      ...section("## Moves", ...this.moves(moves)),
      ...section("## Left as it is", this.list(left), prose(reasonsLine(outcome, options) ?? "")),
      ...section("## Errors", bullets(limited(errors, this.layout.limit))),
      ...(this.layout.limit < Infinity || errors.length < outcome.errors.length ? [prose(MORE_DETAIL)] : []),
    ];
    return `${paragraphs.join("\n\n")}\n`;
  }

  private file(file: string, line?: number): string {
    return code(relativePath(this.root, file) + (line ? `:${line}` : ""));
  }

  private readonly place = ({ address, file, line }: Finding): string => `${code(address)} in ${this.file(file, line)}`;

  private expectedPlan(): string {
    if (this.made.some(isUnsafe)) return "only moves and what the unsafe fixes add";
    if (this.made.some(({ fix }) => fix?.renamedOutput)) return "nothing new but the name of a root's output";
    return "nothing but moves, which `tfmod verify` checks";
  }

  private proof(): string {
    const { proofs = [], unverified = [] } = this.outcome;
    const { limit } = this.layout;
    if (proofs.length === 0)
      return `**Not proved.** No plan was run. Each deployment's plan should hold ${this.expectedPlan()}.`;
    const missing = unverified.map((sentence) => `Not verified: ${prose(sentence)}`);
    const proved = proofs.map((proof) => `${code(proof.deployment)}: ${prose(proofSentence(proof))}`);
    const verdict = missing.length > 0 ? "**Proved only in part.**" : "**Proved by a plan.**";
    return nested(verdict, [...limited(missing, limit), ...limited(proved, limit)]);
  }

  private warnings(): string[] {
    const where = (test: (finding: Finding) => unknown): string[] => this.made.filter(test).map(this.place);
    const lists: [string, string[]][] = [
      [
        "**Guard.**",
        guardsInWords(this.made).map(
          ([sentence, files]) => `${listed(files.map((file) => this.file(file)))}: ${prose(sentence)}`,
        ),
      ],
      [
        "**Only partly fixed.** Removing an item can still change later instances of:",
        where(({ isPartial }) => isPartial),
      ],
      ["**Unsafe.** These add to the plan, as their notes say:", where(isUnsafe)],
      [prose(APPLY_FIRST).replace(/^[^,]+/, "**$&**"), where(({ fix }) => fix?.applyFirst)],
    ];
    return lists.flatMap(([text, items]) => (items.length > 0 ? nested(text, limited(items, this.layout.limit)) : []));
  }

  private changes(): string[] {
    if (this.options.refactoring) return [this.list(this.made)];
    return [...new Set(this.made.map(({ codemod }) => codemod))].flatMap((id) => [
      `### ${code(id)}`,
      ...codemods.filter((codemod) => codemod.id === id).map(({ summary }) => `Why: ${prose(summary)}`),
      this.list(this.made.filter(({ codemod }) => codemod === id)),
    ]);
  }

  private moves(limit: number): string[] {
    const moves = movesOf(this.made);
    if (moves.length === 0) return [];
    const rows = moves
      .slice(0, limit)
      .map(({ path, from, to }) => `| ${this.file(path)} | ${code(from)} | ${code(to)} |`);
    return [
      `<details>\n<summary>${counted(moves.length, "move")}. Each object keeps its identity and takes a new address.</summary>`,
      ["| File | From | To |", "|---|---|---|", ...rows].join("\n"),
      moves.length > limit ? `${moves.length - limit} more did not fit here. ${SEE_JSON}` : "",
      "</details>",
    ];
  }

  private list(findings: readonly Finding[]): string {
    return bullets(groupsOf(findings, this.layout).map((group) => this.item(group)));
  }

  private item(group: Group): string {
    const [first] = group;
    const label = first.reason ? ` (${code(first.reason)})` : first.isPartial ? " (partly)" : "";
    const command = commandFor(group, this.options);
    const next = command ? [code(command)] : [];
    if (group.length === 1) {
      const heading = `${levelOf(first) === "error" ? "**Urgent:** " : ""}${this.place(first)}${label}`;
      return nested(`${heading}: ${prose(first.message)}`, [...remarks(first).map(prose), ...next]);
    }
    const spelling = { sentence: prose, name: code, folder: (dir: string) => this.file(dir), place: this.place };
    const { where, rows } = outlineOf(group, this.layout, spelling);
    return nested(`${counted(group.length, "block")} in ${where}${label}`, [
      ...rows.map(([row = "", ...below]) => nested(row, below)),
      ...sharedRemarks(group, this.layout).map(prose),
      ...next,
    ]);
  }
}
