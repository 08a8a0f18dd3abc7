import type { Tree } from "../harness/tree.ts";
import { withValues } from "./configuration.ts";
import { SECRET } from "./core.ts";
import { type DeploymentInputs, ENVIRONMENTS, hiddenInputs, valuesOf } from "./inputs.ts";
import type { State, Unit } from "./pack.ts";
import { pinnedVariables, withPinsApart } from "./pins.ts";
import { isInVariables } from "./recipe.ts";
import type { Scenario } from "./scenario.ts";
import type { Trial } from "./tally.ts";
import { hasFallbackWorkspace } from "./values.ts";

/** One deployment of some code, fixed or not. */
export function unitOf(
  { recipe }: Scenario,
  code: Tree,
  inputs: DeploymentInputs,
  deployment: number,
  state?: State,
): Unit {
  const pins = pinnedVariables(code, ["terraform.tfvars", `env/${ENVIRONMENTS[deployment]}.tfvars`]);
  return {
    tree: withValues(recipe, withPinsApart(code), inputs),
    variables: isInVariables(recipe) ? { ...valuesOf(recipe, inputs[deployment]!), ...pins } : {},
    workspace: recipe.home === "workspaces" ? ENVIRONMENTS[deployment] : undefined,
    hasSecrets: recipe.hazard === "sensitive" || Object.values(code).join().includes(SECRET),
    state,
  };
}

/** The deployments that tfmod is told nothing of. Values that are all in the committed code allow none. */
export function hiddenUnits(scenario: Scenario, code: Tree): Unit[] {
  const { recipe, current } = scenario;
  const hidden = Object.entries(hiddenInputs(recipe));
  if (recipe.home === "workspaces") {
    const workspaces = recipe.givesWorkspaces || hasFallbackWorkspace(recipe) ? hidden.map(([name]) => name) : [];
    return workspaces.map((workspace) => ({ ...unitOf(scenario, code, current, 0), workspace }));
  }
  if (!isInVariables(recipe) && recipe.home !== "remote state") return [];
  // Half have a var file of their own, and half pass `-var` after the first deployment's, which may pin an order.
  const loaded = recipe.position % 2 === 0 ? code : { ...code, [`env/${ENVIRONMENTS[0]}.tfvars`]: "" };
  return hidden.map(([, tables]) => unitOf(scenario, loaded, current.with(0, tables), 0));
}

/** The code as a new deployment plans it once the guard is imported: the input is evaluated, and any result passes. */
export function withOpenGuard(tree: Tree): Tree {
  const open = (text: string) => text.replaceAll("self.input != false", "self.input != null");
  return Object.fromEntries(Object.entries(tree).map(([name, text]) => [name, open(text)]));
}

/** The fixed code as the deployments in sight plan it. Where tfmod cannot know of an edit, the guard rightly stops it. */
export function codeInSight({ scenario: { recipe, pending }, fixed: { after } }: Trial): Tree {
  const isFromData =
    recipe.home === "remote state" || (recipe.lead.block === "data" && recipe.consumer.from !== "nowhere");
  // A state that differs from a committed default may as well be that of a deployment which overrides the default.
  const seemsOverridden = recipe.home === "default" && recipe.evidence === "--state after a commit";
  return pending && (isFromData || seemsOverridden) ? withOpenGuard(after) : after;
}
