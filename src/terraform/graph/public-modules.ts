import { sourceOf } from "../config/call-source.ts";
import type { Declaration } from "../config/declaration.ts";
import type { GraphNode } from "./graph.ts";

/** Public modules whose insides matter to the codemods, by their source in the registry or on GitHub. */
const SOURCES = {
  vpc: /terraform-aws-modules\/(vpc\/aws|terraform-aws-vpc(\.git)?)\/*(\?|$)/,
  endpoints: /terraform-aws-modules\/(vpc\/aws|terraform-aws-vpc(\.git)?)\/\/modules\/vpc-endpoints\/?(\?|$)/,
  securityGroup: /terraform-aws-modules\/(security-group\/aws|terraform-aws-security-group(\.git)?)\/*(\?|$)/,
  eks: /terraform-aws-modules\/(eks\/aws|terraform-aws-eks(\.git)?)\/*(\?|$)/,
};

export type PublicModule = keyof typeof SOURCES;

export function isCallOf(block: Declaration, name: PublicModule): boolean {
  return block.kind === "module" && SOURCES[name].test(sourceOf(block) ?? "");
}

/** Whether a node calls a public module that has not been downloaded, so that only its interface can be used. */
export function callsPublic({ path, declaration }: GraphNode, name: PublicModule): boolean {
  return isCallOf(declaration, name) && !path.child(declaration);
}
