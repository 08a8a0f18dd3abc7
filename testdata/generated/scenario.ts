import { codeOf } from "./configuration.ts";
import type { Recipe } from "./recipe.ts";
import { edited, firstInputs } from "./inputs.ts";

/** Whether a state can show which item each instance is, when nothing else shows that the list was edited. */
function stateShowsKeys({ lead, followers, home, givesWorkspaces }: Recipe) {
  // A refresh changes what state has of a data source, so a data source shows nothing.
  const isStored = lead.block !== "data" || followers.some(({ readsList, block }) => readsList && block !== "data");
  // A name that was worked out can only confirm a list, and the state does not say which workspace's list that is.
  return isStored && (lead.naming !== "formatted" || home !== "workspaces" || givesWorkspaces);
}

/** A configuration with its history: the values that are committed, applied and in the working tree. */
export function scenarioOf(recipe: Recipe) {
  const first = firstInputs(recipe);
  const { inputs: current, edit } = recipe.edit === "none" ? { inputs: first } : edited(recipe, first, recipe.edit);
  const evidence = edit && recipe.hazard !== "no evidence" ? recipe.evidence : undefined;
  const isApplied = evidence === "--applied worktree";
  return {
    recipe,
    ...codeOf(recipe),
    current,
    committed: evidence === "--state after a commit" ? current : first,
    applied: isApplied ? current : first,
    /** The edit that the next plan carries out. */
    pending: isApplied ? undefined : edit,
    mayMissEdit: evidence === "--state after a commit" && !stateShowsKeys(recipe),
    appliedFlag: /^--applied (.*)/.exec(evidence ?? "")?.[1],
    needsState: recipe.home === "remote state" || (edit ? evidence?.startsWith("--state") === true : recipe.givesState),
  };
}

export type Scenario = ReturnType<typeof scenarioOf>;
