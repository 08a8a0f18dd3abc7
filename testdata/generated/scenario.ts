import { codeOf } from "./configuration.ts";
import type { Recipe } from "./recipe.ts";
import { edited, firstWorld } from "./worlds.ts";

/** A configuration with its history: the values that are committed, applied and in the working tree. */
export function scenarioOf(recipe: Recipe) {
  const first = firstWorld(recipe);
  const { world: current, edit } = recipe.edit === "none" ? { world: first } : edited(recipe, first, recipe.edit);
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
    appliedFlag: /^--applied (.*)/.exec(evidence ?? "")?.[1],
    needsState: recipe.home === "remote state" || (edit ? evidence?.startsWith("--state") === true : recipe.givesState),
  };
}

export type Scenario = ReturnType<typeof scenarioOf>;
