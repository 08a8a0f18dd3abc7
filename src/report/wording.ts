import { counted, unicodeEscape } from "../common/text.ts";
import type { Finding, Outcome } from "../engine/outcome.ts";
import { listed } from "../refactor/wording.ts";
import type { RenderOptions } from "./options.ts";
import { countsByReason, type GuardSummary, isUnsafe, summarize } from "./summary.ts";

export const APPLY_FIRST =
  "Apply this first, then shrink or destroy: the fix takes effect only once it is in the state. " +
  "If the plan is empty, `apply -refresh-only` records it.";

/** Spells out the characters that would break a line, drive a terminal or reverse the text. */
export function printable(text: string): string {
  return text.replaceAll("\n", "\\n").replace(/(?!\t)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, unicodeEscape);
}

/** A finding's notes, with what its fix adds to the plan. */
export function notesOf({ notes, fix }: Finding): string[] {
  const updates = fix?.updates?.map(({ resource, arguments: names }) => `${resource.address} (${names.join(", ")})`);
  return [
    ...notes,
    ...(updates?.length ? [`Unsafe: the plan will update ${updates.join(", ")} in place.`] : []),
    ...(fix?.creates ?? []).map(({ address }) => `Unsafe: the plan will create ${address}.`),
  ];
}

/** All that a finding has to say after its message, a line each. */
export function remarks(finding: Finding): string[] {
  return [...notesOf(finding), ...(finding.nextStep ? [`Next: ${finding.nextStep}`] : [])];
}

/** `fixed`, `partly fixable` or `manual`; for a refactoring, `done`, `planned`, `left` or `refused`. */
export function statusInWords({ status, isPartial, reason = "" }: Finding, { refactoring }: RenderOptions): string {
  if (!refactoring) return isPartial ? `partly ${status}` : status;
  const manual = refactoring.leftoverReasons?.some((one) => one === reason) ? "left" : "refused";
  return { fixed: "done", fixable: "planned", manual }[status];
}

/** A finding in full, for the formats that show each one on its own. */
export function fullMessage(finding: Finding): string {
  const lines = [finding.message, ...remarks(finding), ...(finding.fix?.applyFirst ? [APPLY_FIRST] : [])];
  return lines.map(printable).join("\n");
}

export function guardSentence({ inputs }: GuardSummary): string {
  return inputs.length === 0
    ? "A guard stops every plan until that deployment's state has been moved: run `tfmod moves --script` in each."
    : `The plan has one harmless create: a guard, which stops the plan where ${listed(inputs)} would give other keys.`;
}

export function proofSentence(proof: NonNullable<Outcome["proofs"]>[number]): string {
  const { tool, moves, updates, creates = 0, pending } = proof;
  const effects = [
    moves > 0 && counted(moves, "move"),
    updates > 0 && counted(updates, "declared update"),
    creates > 0 && counted(creates, "declared create"),
  ];
  const added = effects.filter(Boolean).join(" and ");
  const before = pending > 0 ? `, beside ${counted(pending, "change")} already pending` : "";
  return `${tool} plans ${added ? `only ${added}` : "nothing new"}${before}.`;
}

export const MORE_DETAIL = "Like findings are grouped. `--verbose` lists each in full.";

export const EXCLUDE_ERRORS =
  "To pass over code that is not deployed, such as fixtures, add it to `exclude` in .tfmod.hcl.";

export const NOTHING_TO_FIX = "Nothing to fix.";
const NOTHING_TO_DO: Record<string, string> = { moves: "No moves are missing.", prune: "Nothing to prune." };

/** "Manual, by reason: 20 unseen-inputs, 2 no-identity.", where there are several refusals to count. */
export function reasonsLine({ findings }: Outcome, { refactoring }: RenderOptions): string | undefined {
  const counts = Object.entries(countsByReason(findings));
  if (refactoring || findings.filter(({ reason }) => reason).length < 2) return undefined;
  return `Manual, by reason: ${counts.map(([reason, count]) => `${count} ${reason}`).join(", ")}.`;
}

export function summaryLine(outcome: Outcome, options: RenderOptions): string {
  const { command, dryRun, refactoring } = options;
  const { fixable, unsafe, urgent, errors, files } = summarize(outcome);
  const rank = ({ status, isPartial }: Finding): number =>
    2 * ["fixed", "fixable", "manual"].indexOf(status) + (isPartial ? 1 : 0);
  const inOrder = outcome.findings.toSorted((a, b) => rank(a) - rank(b));
  const byStatus = Map.groupBy(inOrder, (finding) => statusInWords(finding, options));
  const parts = [...byStatus].map(([words, findings]) => {
    const { length } = findings.filter(isUnsafe);
    return `${findings.length} ${words}${length > 0 ? ` (${length} unsafe)` : ""}`;
  });
  if (urgent > 0) parts.push(`${urgent} urgent`);
  if (errors > 0) parts.push(counted(errors, "error"));
  if (parts.length === 0) return refactoring ? (NOTHING_TO_DO[refactoring.id] ?? "Nothing to change.") : NOTHING_TO_FIX;
  const counts = parts.join(", ");
  if (command === "fix")
    return `${counts}; ${files > 0 ? counted(files, "file") : "no file"} ${dryRun ? "would change" : "changed"}.`;
  return `${counts}.${fixable > 0 ? ` Run \`tfmod fix${unsafe > 0 ? " --unsafe-fixes" : ""}\`.` : ""}`;
}
