import path from "node:path";
import { Terraform } from "../../testdata/harness/terraform.ts";
import { scratch, type Tree, writeTree } from "../../testdata/harness/tree.ts";

/**
 * Whether one instance waits for another in the graph of a first apply; a destroy takes that graph backwards.
 * One apply cannot show that an order is left to chance, and the graph can.
 */
export async function applyGraph(tool: string, tree: Tree) {
  const folder = scratch();
  writeTree(folder, tree);
  const terraform = new Terraform(tool, folder);
  const plan = path.join(folder, "plan");
  await terraform.init();
  await terraform.run(["plan", `-out=${plan}`]);
  const dot = await terraform.run(["graph", `-plan=${plan}`]);
  const edges = [...dot.replaceAll('\\"', "'").matchAll(/"\[root\] (.*)" -> "\[root\] (.*)"/g)];
  return (later: string, earlier: string) => {
    for (const name of [later, earlier]) {
      if (!edges.some((edge) => edge.includes(name))) throw new Error(`${name} is not in the graph:\n${dot}`);
    }
    const reached = new Set([later]);
    for (const name of reached) for (const [, from, to] of edges) if (from === name) reached.add(to!);
    return reached.has(earlier);
  };
}
