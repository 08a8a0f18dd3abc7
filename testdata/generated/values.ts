import type { Tree } from "../harness/tree.ts";
import { assignments, block, file, literal } from "./hcl.ts";
import { KINDS } from "./items.ts";
import { isInVariables, type Recipe } from "./recipe.ts";
import { ENVIRONMENTS, hiddenInputs, inputTypes, valuesOf, type DeploymentInputs } from "./inputs.ts";

/** A state with nothing in it. `terraform_remote_state`, the only data source built in, then gives its `defaults`. */
export const EMPTY_STATE = { "empty.json": '{ "version": 4, "terraform_version": "1.4.0" }\n' };
export const READ_EMPTY_STATE = ['backend = "local"', 'config = { path = "empty.json" }'];

/** What stands before an input's name where the values are. */
export function prefixOf(recipe: Recipe) {
  if (isInVariables(recipe)) return "var.";
  return recipe.home === "remote state" ? "data.terraform_remote_state.shared.outputs." : "local.";
}

/** Whether a workspace that the code does not name gets the values of `dev`. */
export function hasFallbackWorkspace({ home, givesWorkspaces, edit, position }: Recipe) {
  return home === "workspaces" && !givesWorkspaces && edit === "none" && position < 2;
}

/** The files that hold the values, and nothing that a fix has reason to change. */
export function valueFiles(recipe: Recipe, inputs: DeploymentInputs): Tree {
  const environments = inputs.map((tables) => valuesOf(recipe, tables));
  const values = environments[0]!;
  const names = Object.keys(values);
  const lines = (given: Record<string, unknown>) => names.map((name) => `${name} = ${literal(given[name])}`);
  const tfvars = (given: Record<string, unknown>) => file([lines(given).join("\n")]);
  const localsFrom = (source: string) =>
    assignments(Object.fromEntries(names.map((name) => [name, `${source}.${name}`])));
  const variables = (defaultOf?: (name: string) => unknown) => ({
    "values.tf": file(
      names.map((name) =>
        block(`variable "${name}"`, [
          `type = ${inputTypes(recipe)[name.replace("second_", "")]}`,
          defaultOf && `default = ${literal(defaultOf(name))}`,
          recipe.hazard === "sensitive" && name === KINDS[recipe.kind].noun && "sensitive = true",
        ]),
      ),
    ),
  });
  const decoys = valuesOf(
    recipe,
    inputs[0]!.map(() => ({ rows: recipe.tables[2].rows, spare: 0, enabled: true })),
  );

  switch (recipe.home) {
    case "default":
      return variables((name) => values[name]);
    case "tfvars":
      return { ...variables((name) => decoys[name]), "terraform.tfvars": tfvars(values) };
    case "auto json":
      return { ...variables(), "terraform.tfvars": tfvars(decoys), "a.auto.tfvars.json": JSON.stringify(values) };
    case "var files":
      return {
        ...variables(),
        ...Object.fromEntries(ENVIRONMENTS.map((name, index) => [`env/${name}.tfvars`, tfvars(environments[index]!)])),
      };
    case "local":
      return { "values.tf": file([block("locals", lines(values))]) };
    case "workspaces": {
      const settings = ENVIRONMENTS.map((name, index) => block(`${name} =`, lines(environments[index]!)));
      // `--workspace` names none of these.
      for (const [name, tables] of Object.entries(recipe.givesWorkspaces ? hiddenInputs(recipe) : {}))
        settings.push(block(`${name} =`, lines(valuesOf(recipe, tables))));
      const own = "local.environments[terraform.workspace]";
      const chosen = hasFallbackWorkspace(recipe)
        ? [`settings = try(${own}, local.environments.dev)`, ...localsFrom("local.settings")]
        : localsFrom(own);
      return { "values.tf": file([block("locals", [block("environments =", settings), "", ...chosen])]) };
    }
    case "file": {
      const read = 'settings = jsondecode(file("${path.module}/values.json"))';
      return {
        "values.tf": file([block("locals", [read, ...localsFrom("local.settings")])]),
        "values.json": JSON.stringify(values),
      };
    }
    case "remote state": {
      const body = [...READ_EMPTY_STATE, "", block("defaults =", lines(values))];
      return { "values.tf": file([block('data "terraform_remote_state" "shared"', body)]) };
    }
  }
}
