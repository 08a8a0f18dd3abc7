import { withCallers } from "../../terraform/config/calls.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { unseenCallersOf } from "../../terraform/deployments/unseen-callers.ts";
import { whyPublished } from "../../terraform/deployments/usage.ts";
import { whyUnitCodeUses } from "../edits/unit-code.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { nameIn } from "./occurrences.ts";

/**
 * Why code in the repository may use a name where tfmod cannot follow it. A caller that is out of sight gets a resource's
 * move like any other, but it passes variables and reads outputs, and its `removed` blocks can lead through a call.
 */
export function whyUsedOutOfSight(block: Declaration): Refusal | undefined {
  const { module, kind } = block;
  const reached =
    kind === "module" ? [...withCallers(module)] : kind === "variable" || kind === "output" ? [module] : [];
  const [unseen] = reached.flatMap((one) => unseenCallersOf(one) ?? []);
  return unseen ? refuse("unseen-callers", `${unseen.why}.`, unseen.nextStep) : whyUnitCodeUses(block);
}

/** What lies outside the repository's code, and must be changed by hand when a variable or an output is renamed. */
export function notesOnInterface({ module, kind, name }: Declaration, to: string): string[] {
  const published = whyPublished(module);
  const use = kind === "variable" ? `pass ${nameIn(to)}` : `read ${nameIn(to)}`;
  const ofRoot =
    kind === "variable"
      ? `Change by hand what sets ${name} outside the repository: TF_VAR_${name}, -var flags, var files and workspace variables.`
      : `The next plan changes the root's outputs. Once it is applied, change by hand what reads ${name}: terraform_remote_state, terraform output and scripts.`;
  if (published) return [`Callers in other repositories must ${use} in place of ${name}, since ${published}.`];
  return deploymentsIn(module.project).isRoot(module) ? [ofRoot] : [];
}

/** What must be done by hand when resources and calls are renamed. Each note is given once. */
export function notesOnMoves(blocks: readonly Declaration[]): string[] {
  const [first] = blocks;
  if (!first) return [];
  const isPublished = whyPublished(first.module) !== undefined;
  return [
    blocks.some(({ kind }) => kind === "module") &&
      "Run terraform init, which installs a module under its call's name.",
    isPublished &&
      "Callers in other repositories get the moves too, but must change their own import and removed blocks.",
  ].filter((note) => typeof note === "string");
}
