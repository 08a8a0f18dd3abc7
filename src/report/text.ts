import { type InspectColor, styleText } from "node:util";
import { counted } from "../common/text.ts";
import type { Finding, Outcome } from "../engine/outcome.ts";
import type { SourceError } from "../hcl/source-error.ts";
import { listed } from "../refactor/wording.ts";
import { isInside } from "../terraform/repository/files.ts";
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
import type { RenderOptions } from "./options.ts";
import { relativePath } from "./paths.ts";
import { isUnsafe, levelOf } from "./summary.ts";
import {
  APPLY_FIRST,
  EXCLUDE_ERRORS,
  MORE_DETAIL,
  printable,
  proofSentence,
  reasonsLine,
  remarks,
  statusInWords,
  summaryLine,
} from "./wording.ts";

const MAX_EXCERPT = 160;

export function renderText(outcome: Outcome, options: RenderOptions): string {
  const layout = layoutFor(options, (tried) => new TextReport({ ...options, color: false }, tried).of(outcome));
  return new TextReport(options, layout).of(outcome);
}

/** One line, with no line end. */
export function renderError({ path, position, message }: SourceError, cwd: string): string {
  const place = position ? `:${position.line}:${position.column}` : "";
  return printable(`${relativePath(cwd, path)}${place}: error: ${message}`);
}

function shorten(text: string): string {
  const characters = [...text.slice(0, 2 * MAX_EXCERPT + 1)];
  return characters.length > MAX_EXCERPT ? `${characters.slice(0, MAX_EXCERPT).join("")}...` : text;
}

class TextReport {
  constructor(
    private readonly options: RenderOptions,
    private readonly layout: ReportLayout,
  ) {}

  of(outcome: Outcome): string {
    const { options, layout } = this;
    const { findings, errors, proofs = [] } = outcome;
    const groups = groupsOf(findings, layout);
    const verified = proofs.map((proof) => printable(`${proof.deployment}: ${proofSentence(proof)}`));
    const shownErrors = errorsInWords(errors, layout, (dir) => this.path(dir)).map(
      ([error, more]) => renderError(error, options.cwd) + (more ? `\n  ${more}` : ""),
    );
    const hasManyErrors = shownErrors.length < errors.length;
    const isShortened = groups.length < findings.length || Math.max(errors.length, proofs.length) > layout.limit + 1;
    const closing = [
      hasManyErrors && EXCLUDE_ERRORS,
      (isShortened || hasManyErrors) && MORE_DETAIL,
      reasonsLine(outcome, options),
    ].filter((line) => typeof line === "string");
    const paragraphs = [
      ...groups.map((group) => [
        ...(group.length > 1 ? this.group(group) : this.finding(group[0])),
        ...this.command(group),
      ]),
      limited(shownErrors, layout.limit).map((line) => this.styled("red", line)),
      limited(verified, layout.limit).map((line) => `${this.styled("green", "Verified")} ${line}`),
      [
        ...this.advice(outcome).map((line) => this.styled("yellow", line)),
        ...closing.map(printable),
        this.styled("bold", summaryLine(outcome, options)),
      ],
    ];
    return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
  }

  private styled(style: InspectColor, text: string): string {
    return this.options.color ? styleText(style, text, { validateStream: false }) : text;
  }

  private path(file: string): string {
    return printable(relativePath(this.options.cwd, file));
  }

  private remark(text: string): string {
    return `  ${this.styled("dim", "-")} ${printable(text)}`;
  }

  private finding(finding: Finding): string[] {
    const { file, line, codemod, address, message } = finding;
    return [
      `${this.styled("bold", `${this.path(file)}:${line}`)}: ${this.styled("cyan", codemod)}: ${printable(address)} ${this.label(finding)}`,
      `  ${printable(message)}`,
      `  ${this.styled("dim", `${line} |`)} ${printable(shorten(finding.excerpt.trim()))}`,
      ...remarks(finding).map((remark) => this.remark(remark)),
    ];
  }

  private group(group: Group): string[] {
    const [first] = group;
    const place = ({ file, line, address }: Finding): string => `${this.path(file)}:${line}: ${printable(address)}`;
    const spelling = { sentence: printable, name: printable, folder: (dir: string) => this.path(dir), place };
    const { where, rows } = outlineOf(group, this.layout, spelling);
    return [
      `${this.styled("bold", where)}: ${this.styled("cyan", first.codemod)}: ${counted(group.length, "block")} ${this.label(first)}`,
      ...rows.flatMap(([row, ...below]) => [`  ${row}`, ...below.map((line) => `    ${line}`)]),
      ...sharedRemarks(group, this.layout).map((remark) => this.remark(remark)),
    ];
  }

  private command(group: Group): string[] {
    const command = commandFor(group, this.options);
    return command ? [`    ${this.styled("bold", printable(command))}`] : [];
  }

  private label(finding: Finding): string {
    const { status, reason, fix } = finding;
    const isUrgent = levelOf(finding) === "error";
    const words = [
      statusInWords(finding, this.options) + (reason ? `: ${printable(reason)}` : ""),
      isUnsafe(finding) && "unsafe",
      fix?.applyFirst && "apply first",
      isUrgent && "urgent",
    ];
    const colors = { fixed: finding.isPartial ? "yellow" : "green", fixable: "yellow", manual: "magenta" } as const;
    return this.styled(isUrgent ? "red" : colors[status], `(${words.filter(Boolean).join(", ")})`);
  }

  private advice({ findings, changes }: Outcome): string[] {
    const { cwd, dryRun, command } = this.options;
    const { limit } = this.layout;
    const outside = changes.filter(({ path }) => !isInside(cwd, path)).length;
    const created = changes.filter(({ before }) => before === undefined).map(({ path }) => this.path(path));
    const guards = command === "check" ? [] : guardsInWords(findings);
    return [
      // `git commit -a` would leave a new file out, and a for_each without its moves destroys every instance.
      !dryRun && created.length > 0 && `New, and to be committed with the rest: ${limited(created, limit).join(", ")}`,
      ...limited(
        guards.map(([sentence, files]) => `${listed(files.map((file) => this.path(file)))}: ${printable(sentence)}`),
        limit,
        (rest) => `${rest} guards`,
      ),
      findings.some(({ fix }) => fix?.applyFirst) && APPLY_FIRST,
      dryRun &&
        outside > 0 &&
        `The patch changes ${counted(outside, "file")} outside this folder, so it needs \`git apply --unsafe-paths\`.`,
    ].filter((line) => typeof line === "string");
  }
}
