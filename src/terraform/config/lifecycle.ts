import { attributeOf } from "../../hcl/access.ts";
import type { Declaration, Located } from "./declaration.ts";

/** An argument of a resource's `lifecycle`. Override files change those one by one. */
export function lifecycleArgument(resource: Declaration, name: string): Located | undefined {
  for (const written of [resource, ...resource.overrides].reverse()) {
    if (!resource.module.project.mayMention(written, name)) continue;
    const lifecycle = written.block.blocks.find(({ type }) => type === "lifecycle");
    const attribute = lifecycle && attributeOf(lifecycle, name);
    if (attribute) return { file: written.file, node: attribute.value };
  }
  return undefined;
}

/** Whether `ignore_changes` covers an argument such as `subnet_ids` or `vpc_config.subnet_ids`. */
export function ignoresChanges(resource: Declaration, argument: string): boolean {
  const ignored = lifecycleArgument(resource, "ignore_changes");
  if (!ignored) return false;
  const { file, node } = ignored;
  return (node.kind === "tuple" ? node.items : [node]).some((item) => {
    const name = file.slice(item).replace(/["\s]|\[\d+\]|\.\d+/g, "");
    return name === "all" || name === "*" || `${argument}.`.startsWith(`${name}.`);
  });
}
