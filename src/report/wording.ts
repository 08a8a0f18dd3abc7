import type { Finding, Outcome } from "../engine/outcome.ts";
import { listed } from "../refactor/wording.ts";
import type { RenderOptions } from "./options.ts";
import { type GuardSummary, isUnsafe, summarize } from "./summary.ts";

export const APPLY_FIRST =
  "Apply this first, then shrink or destroy: the fix takes effect only once it is in the state. " +
  "If the plan is empty, `apply -refresh-only` records it.";

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Spells out the characters that would break a line, drive a terminal or reverse the text. */
export function printable(text: string): string {
  return text.replaceAll("\n", "\\n").replace(/(?!\t)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, unicodeEscape);
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** All that a finding has to say after its message, a line each. */
export function remarks(finding: Finding): string[] {
  const { notes, fix, nextStep } = finding;
  const updates = fix?.updates?.map(({ resource, arguments: names }) => `${resource.address} (${names.join(", ")})`);
  return [
    ...notes,
    updates?.[0] && `Unsafe: the plan will update ${updates.join(", ")} in place.`,
    ...(fix?.creates ?? []).map(({ address }) => `Unsafe: the plan will create ${address}.`),
    nextStep && `Next: ${nextStep}`,
  ].filter((line) => typeof line === "string");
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

export function proofSentence({
  tool,
  moves,
  updates,
  creates = 0,
  pending,
}: NonNullable<Outcome["proofs"]>[number]): string {
  const effects = [
    moves > 0 && counted(moves, "move"),
    updates > 0 && counted(updates, "declared update"),
    creates > 0 && counted(creates, "declared create"),
  ];
  const added = effects.filter(Boolean).join(" and ");
  const before = pending > 0 ? `, beside ${counted(pending, "change")} already pending` : "";
  return `${tool} plans ${added ? `only ${added}` : "nothing new"}${before}.`;
}

export function summaryLine(outcome: Outcome, { command, dryRun }: RenderOptions): string {
  const { fixed, fixable, manual, unsafe, urgent, errors, files } = summarize(outcome);
  const ofThem = unsafe > 0 ? ` (${unsafe} unsafe)` : "";
  const parts = [
    fixed > 0 && `${fixed} fixed${ofThem}`,
    fixable > 0 && `${fixable} fixable${ofThem}`,
    manual > 0 && `${manual} manual`,
    urgent > 0 && `${urgent} urgent`,
    errors > 0 && counted(errors, "error"),
  ].filter(Boolean);
  if (parts.length === 0) return "Nothing to fix.";
  const counts = parts.join(", ");
  if (command === "check")
    return `${counts}.${fixable > 0 ? ` Run \`tfmod fix${unsafe > 0 ? " --unsafe-fixes" : ""}\`.` : ""}`;
  return `${counts}; ${files > 0 ? counted(files, "file") : "no file"} ${dryRun ? "would change" : "changed"}.`;
}
