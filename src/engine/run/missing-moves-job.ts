import path from "node:path";
import { missingMovesIn } from "../../refactor/infer-moves/missing-moves.ts";
import type { Context, Report } from "../../refactor/report.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { keepsLocalState } from "../../terraform/deployments/local-states.ts";
import { isInside } from "../../terraform/repository/files.ts";
import type { Job } from "./job.ts";
import type { Scope } from "./scope.ts";

/** The roots whose state the user gave, and those among the paths that have a state on disk or in the configuration. */
function rootsWithState({ project, target }: Scope): Set<string> {
  const { folders, files } = target;
  const below = folders.length > 0 ? project.inventory.moduleFolders : [];
  const named = [
    ...below.filter((dir) => folders.some((folder) => isInside(folder, dir))),
    ...files.map((file) => path.dirname(file)),
  ];
  const configured = new Set(
    folders.length > 0 ? project.options.inputs.declared.flatMap(({ dir, state }) => (state ? dir : [])) : [],
  );
  const hasState = (dir: string): boolean => configured.has(dir) || keepsLocalState(project.module(dir));
  return new Set([...deploymentsIn(project).givenStates.flatMap(({ dir }) => dir ?? []), ...named.filter(hasState)]);
}

/** A `for_each` with no moves has no `count` left to trigger the codemod, so states are checked for one apart from it. */
export function missingMovesJob(scope: Scope): Job[] {
  const codemod = scope.options.registry.chosen.find(({ id }) => id === "count-to-for-each");
  if (!codemod) return [];
  const run = ({ project, attempt }: Context): Report[] =>
    [...rootsWithState(scope)].flatMap((dir) => attempt(() => missingMovesIn(project.module(dir))) ?? []);
  return [{ scope, id: codemod.id, isRefactoring: false, isIgnored: (block) => scope.isIgnored(codemod, block), run }];
}
