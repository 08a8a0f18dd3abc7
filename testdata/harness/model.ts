import path from "node:path";
import type { Inputs } from "../../src/terraform/config/inputs.ts";
import { Project } from "../../src/terraform/config/project.ts";
import { Repository } from "../../src/terraform/repository/repository.ts";
import { repositoryOf, type Tree } from "./tree.ts";

/** The module in a folder of a repository, or of a new one that holds these files. The parser must be loaded. */
export function moduleIn(tree: Tree | string, dir: string, given: Partial<Inputs> = {}) {
  const root = typeof tree === "string" ? tree : repositoryOf(tree);
  const inputs = { paths: [root], flags: [], workspaces: [], states: [], declared: [], env: {}, ...given };
  return new Project(Repository.around(root, root), { inputs }).module(path.join(root, dir));
}
