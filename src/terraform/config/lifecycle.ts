import { attributeOf, literalOf } from "../../hcl/access.ts";
import type { Block } from "../../hcl/syntax.ts";
import type { Declaration, Located } from "./declaration.ts";
import type { Reference } from "./references.ts";

/** An argument of a resource's `lifecycle`. Override files change those one by one. */
export function lifecycleArgument(resource: Declaration, name: string): Located | undefined {
  for (const written of [resource, ...resource.overrides].reverse()) {
    if (![name, "lifecycle"].every((word) => resource.module.project.mayMention(written, word))) continue;
    const lifecycle = written.block.blocks.find(({ type }) => type === "lifecycle");
    const attribute = lifecycle && attributeOf(lifecycle, name);
    if (attribute) return { file: written.file, node: attribute.value };
  }
  return undefined;
}

/** What `ignore_changes` lists, spelled as in `vpc_config.subnet_ids` and `tags.Name`. `all` and `"*"` give "". */
function ignoredPaths(resource: Declaration): string[] {
  const ignored = lifecycleArgument(resource, "ignore_changes");
  if (!ignored) return [];
  const { file, node } = ignored;
  return (node.kind === "tuple" ? node.items : [node]).map((item) =>
    file
      .slice(item)
      .replace(/["\s]|\[\d+\]|\.\d+/g, "")
      .replace(/^(all|\*)$/, "")
      .replace(/\[(.*?)\]/g, ".$1"),
  );
}

/** Whether `ignore_changes` covers an argument such as `subnet_ids` or `vpc_config.subnet_ids`. */
export function ignoresChanges(resource: Declaration, argument: string): boolean {
  return ignoredPaths(resource).some((path) => path === "" || `${argument}.`.startsWith(`${path}.`));
}

/** Whether `ignore_changes` covers a top-level argument or block, or any part of it. */
export function ignoresPartOf(resource: Declaration, name: string): boolean {
  return ignoredPaths(resource).some((path) => path === "" || path.split(".")[0] === name);
}

/** A destroy provisioner, and the connection that it uses, can read `path` and `self` but no variable or local. */
export function isReadOnDestroy({ holder, blocks: [outer] }: Reference): boolean {
  const runsOnDestroy = (block: Block): boolean => {
    const when = block.type === "provisioner" ? attributeOf(block, "when") : undefined;
    return (
      when !== undefined && (literalOf(when.value) === "destroy" || holder.file.slice(when.value).includes("destroy"))
    );
  };
  return outer !== undefined && (outer.type === "connection" ? holder.block.blocks : [outer]).some(runsOnDestroy);
}
