import picocolors from "picocolors";
import type { Finding, Outcome } from "../engine/outcome.ts";
import type { SourceError } from "../hcl/source-error.ts";
import { isInside } from "../terraform/repository/files.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath } from "./paths.ts";
import { guardsOf, isUnsafe, levelOf } from "./summary.ts";
import { APPLY_FIRST, counted, guardSentence, printable, proofSentence, remarks, summaryLine } from "./wording.ts";

type Colors = ReturnType<typeof picocolors.createColors>;

const MAX_EXCERPT = 160;

export function renderText(outcome: Outcome, options: RenderOptions): string {
  const { findings, errors, proofs = [] } = outcome;
  const colors = picocolors.createColors(options.color);
  const paragraphs = [
    ...findings.map((finding) => findingLines(finding, options.cwd, colors)),
    errors.map((error) => colors.red(renderError(error, options.cwd))),
    proofs.map((proof) => `${colors.green("Verified")} ${printable(`${proof.deployment}: ${proofSentence(proof)}`)}`),
    [...advice(outcome, options).map(colors.yellow), colors.bold(summaryLine(outcome, options))],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

/** One line, with no line end. */
export function renderError({ path, position, message }: SourceError, cwd: string): string {
  const place = position ? `:${position.line}:${position.column}` : "";
  return printable(`${relativePath(cwd, path)}${place}: error: ${message}`);
}

function findingLines(finding: Finding, cwd: string, colors: Colors): string[] {
  const { file, line, codemod, address, message } = finding;
  const place = colors.bold(`${printable(relativePath(cwd, file))}:${line}`);
  return [
    `${place}: ${colors.cyan(codemod)}: ${printable(address)} ${label(finding, colors)}`,
    `  ${printable(message)}`,
    `  ${colors.dim(`${line} |`)} ${printable(shorten(finding.excerpt.trim()))}`,
    ...remarks(finding).map((remark) => `  ${colors.dim("-")} ${printable(remark)}`),
  ];
}

function label(finding: Finding, colors: Colors): string {
  const { status, reason, fix } = finding;
  const isUrgent = levelOf(finding) === "error";
  const words = [
    reason ? `${status}: ${printable(reason)}` : status,
    isUnsafe(finding) && "unsafe",
    fix?.applyFirst && "apply first",
    isUrgent && "urgent",
  ];
  const paint = isUrgent ? colors.red : { fixed: colors.green, fixable: colors.yellow, manual: colors.magenta }[status];
  return paint(`(${words.filter(Boolean).join(", ")})`);
}

function shorten(text: string): string {
  const characters = [...text.slice(0, 2 * MAX_EXCERPT + 1)];
  return characters.length > MAX_EXCERPT ? `${characters.slice(0, MAX_EXCERPT).join("")}...` : text;
}

function advice({ findings, changes }: Outcome, { cwd, dryRun, command }: RenderOptions): string[] {
  const outside = changes.filter(({ path }) => !isInside(cwd, path)).length;
  const created = changes.filter(({ before }) => before === undefined).map(({ path }) => relativePath(cwd, path));
  return [
    // `git commit -a` would leave a new file out, and a for_each without its moves destroys every instance.
    !dryRun && created.length > 0 && `New, and to be committed with the rest: ${printable(created.join(", "))}`,
    ...(command === "check" ? [] : guardsOf(findings)).map((guard) =>
      printable(`${relativePath(cwd, guard.path)}: ${guardSentence(guard)}`),
    ),
    findings.some(({ fix }) => fix?.applyFirst) && APPLY_FIRST,
    dryRun &&
      outside > 0 &&
      `The patch changes ${counted(outside, "file")} outside this folder, so it needs \`git apply --unsafe-paths\`.`,
  ].filter((line) => typeof line === "string");
}
