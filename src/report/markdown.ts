import { codemods } from "../../codemods/index.ts";
import type { Finding, Outcome } from "../engine/outcome.ts";
import { code, prose } from "./markdown-text.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath, repositoryRoot } from "./paths.ts";
import { guardsOf, isUnsafe, levelOf, movesOf } from "./summary.ts";
import { APPLY_FIRST, guardSentence, proofSentence, remarks, summaryLine } from "./wording.ts";

/** GitHub's limit for a description is in characters, so a count of bytes is on the safe side. */
const MAX_BYTES = 65_536;

/** Paragraphs and then a list, whose end is left off when the report is too long. */
interface Section {
  paragraphs: string[];
  /** The lines that make the items a table. */
  header?: string[];
  items: string[];
}

export function renderMarkdown(outcome: Outcome, options: RenderOptions): string {
  const sections = sectionsOf(outcome, options);
  let limit = Math.max(...sections.map(({ items }) => items.length));
  for (; ; limit = Math.floor(limit * 0.9)) {
    const text = `${sections.flatMap((section) => paragraphsOf(section, limit)).join("\n\n")}\n`;
    if (limit === 0 || Buffer.byteLength(text) <= MAX_BYTES) return text;
  }
}

function paragraphsOf({ paragraphs, header = [], items }: Section, limit: number): string[] {
  const shown = items.slice(0, limit);
  return [
    ...paragraphs,
    ...(shown.length > 0 ? [[...header, ...shown].join("\n")] : []),
    ...(items.length > limit
      ? [`${items.length - limit} more did not fit here. \`--format json\` lists them all.`]
      : []),
  ];
}

function sectionsOf(outcome: Outcome, options: RenderOptions): Section[] {
  const { findings, errors } = outcome;
  const root = repositoryRoot(options.cwd);
  const place = (file: string, line?: number): string => code(relativePath(root, file) + (line ? `:${line}` : ""));
  const subject = ({ address, file, line }: Finding): string => `${code(address)} in ${place(file, line)}`;
  const item = (finding: Finding): string =>
    [
      `- ${levelOf(finding) === "error" ? "**Urgent:** " : ""}${subject(finding)}` +
        `${finding.reason ? ` (${code(finding.reason)})` : ""}: ${prose(finding.message)}`,
      ...remarks(finding).map((remark) => `  - ${prose(remark)}`),
    ].join("\n");

  const made = findings.filter(({ fix }) => fix);
  const left = findings.filter(({ fix }) => !fix);
  const heading = made.some(({ status }) => status === "fixed") ? "## What changed" : "## What would change";
  const lists: Section[] = [
    {
      paragraphs: ["## Apply first", prose(APPLY_FIRST)],
      items: made.filter(({ fix }) => fix?.applyFirst).map((finding) => `- ${subject(finding)}`),
    },
    ...[...new Set(made.map(({ codemod }) => codemod))].map((id, index) => ({
      paragraphs: [
        ...(index === 0 ? [heading] : []),
        `### ${code(id)}`,
        ...codemods.filter((codemod) => codemod.id === id).map(({ summary }) => `Why: ${prose(summary)}`),
      ],
      items: made.filter(({ codemod }) => codemod === id).map(item),
    })),
    {
      paragraphs: ["## Moves", "Each object keeps its identity and takes a new address."],
      header: ["| File | From | To |", "|---|---|---|"],
      items: movesOf(made).map(({ path, from, to }) => `| ${place(path)} | ${code(from)} | ${code(to)} |`),
    },
    {
      paragraphs: ["## Guard"],
      items: guardsOf(made).map((guard) => `- ${place(guard.path)}: ${prose(guardSentence(guard))}`),
    },
    { paragraphs: ["## Verification"], items: made.length > 0 ? verification(outcome, made) : [] },
    {
      paragraphs: ["## Left as it is"],
      items: left.toSorted((a, b) => Number(b.isUrgent) - Number(a.isUrgent)).map(item),
    },
    {
      paragraphs: ["## Errors"],
      items: errors.map(({ path, position, message }) => `- ${place(path, position?.line)}: ${prose(message)}`),
    },
  ];
  const introduction = { paragraphs: [`**tfmod:** ${prose(summaryLine(outcome, options))}`], items: [] };
  return [introduction, ...lists.filter(({ items }) => items.length > 0)];
}

function verification({ proofs = [], unverified = [] }: Outcome, made: Finding[]): string[] {
  if (proofs.length > 0) {
    return [
      ...unverified.map((sentence) => `- **Not verified:** ${prose(sentence)}`),
      ...proofs.map((proof) => `- ${code(proof.deployment)}: ${prose(proofSentence(proof))}`),
    ];
  }
  const expected = made.some(isUnsafe)
    ? "only moves and the in-place updates named above"
    : "nothing but moves, which `tfmod verify` checks";
  return [`- No plan was run. Each deployment's plan should hold ${expected}.`];
}
