import { sourceOf } from "../config/calls.ts";
import type { GraphNode } from "./graph.ts";

/** Public modules whose insides matter to the codemods, by their source in the registry or on GitHub. */
const SOURCES = {
  vpc: /terraform-aws-modules\/(vpc\/aws|terraform-aws-vpc(\.git)?)\/*(\?|$)/,
  endpoints: /terraform-aws-modules\/(vpc\/aws|terraform-aws-vpc(\.git)?)\/\/modules\/vpc-endpoints\/?(\?|$)/,
  eks: /terraform-aws-modules\/(eks\/aws|terraform-aws-eks(\.git)?)\/*(\?|$)/,
};

/** Whether a node calls a public module that has not been downloaded, so that only its interface can be used. */
export function callsPublic({ path, declaration }: GraphNode, name: keyof typeof SOURCES): boolean {
  return declaration.kind === "module" && SOURCES[name].test(sourceOf(declaration) ?? "") && !path.child(declaration);
}
