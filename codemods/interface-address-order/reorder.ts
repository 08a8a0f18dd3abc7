import type { Range, Tuple } from "../../src/hcl/syntax.ts";
import { lineEnd, replace } from "../../src/refactor/edits/block-edits.ts";
import type { Edit } from "../../src/refactor/fix.ts";
import type { Context } from "../../src/refactor/report.ts";
import type { Located } from "../../src/terraform/config/declaration.ts";
import { referencesTo } from "../../src/terraform/config/references.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { traceArgument } from "../../src/terraform/graph/trace.ts";

/** The written list that an argument is, if nothing else reads it, so that its order is free to change. */
export function ownList(block: GraphNode, argument: string, context: Context): Located<Tuple> | undefined {
  const [origin, other] = traceArgument(block, argument);
  if (!origin?.isCertain || other || origin.scoped.node.kind !== "tuple") return undefined;
  const { file, node, owner } = origin.scoped;
  const isReadOnce = origin.hops.every(
    ({ node: { declaration } }) =>
      declaration.kind !== "output" && referencesTo(declaration.module, declaration.address).length === 1,
  );
  // A variable's default is not what a deployment that sets the variable uses.
  const isFree = isReadOnce && owner.declaration.kind !== "variable" && !owner.declaration.twin;
  return isFree && !context.isIgnored(owner.declaration) && !context.project.whyReadOnly(file.path)
    ? { file, node }
    : undefined;
}

/** Moves a list's items, each with the comment that follows it on its line. Nothing if other comments would go astray. */
export function reorder({ file, node }: Located<Tuple>, positions: readonly number[]): Edit[] | undefined {
  const comments = file.comments(node);
  const tails = node.items.map((item, at): Range => {
    const end = lineEnd(file, item.end);
    const comma = /^[ \t]*,/.exec(file.text.slice(item.end, end))?.[0] ?? "";
    const endsLine = end <= (node.items[at + 1]?.start ?? node.end - 1);
    return endsLine ? { start: item.end + comma.length, end } : { start: -1, end: -1 };
  });
  const isTail = (comment: Range): boolean =>
    tails.some(({ start, end }) => start <= comment.start && comment.end <= end);
  if (comments.length > 0 && (!comments.every(isTail) || tails.some(({ start }) => start < 0))) return undefined;
  const move = (ranges: readonly Range[]): Edit[] =>
    positions.flatMap((from, to) => {
      const [source, target] = [ranges[from], ranges[to]];
      return source && target && from !== to ? [replace(file, target, file.slice(source))] : [];
    });
  return [...move(node.items), ...(comments.length > 0 ? move(tails) : [])];
}
