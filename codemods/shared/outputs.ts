import { localNameOf } from "../../src/codemod/ordering.ts";
import { type Declaration, isRepeated } from "../../src/terraform/config/declaration.ts";
import type { ModulePath } from "../../src/terraform/config/module-path.ts";
import { isToggle } from "../../src/terraform/deployments/block-instances.ts";
import { type GraphNode, nodeAt } from "../../src/terraform/graph/graph.ts";
import { EACH } from "../../src/terraform/graph/scope.ts";
import { traceArgument } from "../../src/terraform/graph/trace.ts";
import { includesPart, partsAwaited } from "../../src/terraform/graph/waits.ts";

/** An attribute of a resource, or an output of a call whose module cannot be read. */
export interface ExportedValue {
  block: GraphNode;
  name: string;
}

/** The output of a call that passes on a value from inside the call, or all of that value's instances. */
export function outputGiving(call: GraphNode, { block, name }: ExportedValue): string | undefined {
  if (call === block) return name;
  const gives = (output: GraphNode): boolean =>
    [...traceArgument(output, "value"), ...traceArgument(output, "value", [EACH])].some(
      (origin) => origin.block === block && origin.steps[0] === name,
    );
  // `aws_subnet.a[0].id` would wait for one subnet of several.
  const awaitsAll = (output: GraphNode): boolean =>
    isToggle(block.declaration) || includesPart(partsAwaited([output], block), name);
  const child = call.path.child(call.declaration);
  if (!child) return undefined;
  // Outputs that name the block are tried first, which spares parsing the others.
  const namesBlock = ({ text }: Declaration): number => Number(text.includes(localNameOf(block, child)?.address ?? ""));
  const outputs = child.module.declarations("output").toSorted((a, b) => namesBlock(b) - namesBlock(a));
  return outputs.find((output) => gives(nodeAt(child, output)) && awaitsAll(nodeAt(child, output)))?.name;
}

/** The one instance that a block can have, as in `module.vpc` or `module.vpc[0]`. */
export function onlyInstanceOf(block: Declaration): string | undefined {
  return isToggle(block) ? `${block.address}[0]` : isRepeated(block) ? undefined : block.address;
}

/**
 * What `depends_on` can name in order to wait for a value and for no more of its module, such as `module.vpc.igw_id`.
 * A whole call would let `create_before_destroy` spread to everything in the module.
 */
export function narrowDependency(from: ModulePath, value: ExportedValue): string | undefined {
  const target = localNameOf(value.block, from);
  if (target?.kind !== "module") return target?.address;
  const instance = onlyInstanceOf(target);
  const output = instance && outputGiving(nodeAt(from, target), value);
  return output && `${instance}.${output}`;
}

export function gatewayIdOf(gateway: GraphNode): ExportedValue {
  return { block: gateway, name: gateway.declaration.kind === "module" ? "igw_id" : "id" };
}
