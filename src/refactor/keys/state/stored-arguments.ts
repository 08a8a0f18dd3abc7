import { toText } from "../../../evaluate/convert.ts";
import type { Value } from "../../../evaluate/value.ts";
import { isCall, literalOf } from "../../../hcl/access.ts";
import { type Step, stepsText } from "../../../hcl/steps.ts";
import type { Expression } from "../../../hcl/syntax.ts";
import { unwrap } from "../../../hcl/walk.ts";
import { indexText } from "../../../terraform/address/address.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import { ignoresPartOf } from "../../../terraform/config/lifecycle.ts";
import { type Reference, referencesIn } from "../../../terraform/config/references.ts";
import { indexLookupsOf } from "../../count/index-lookups.ts";
import type { NodePath } from "../../count/node-path.ts";
import { keyOfPosition } from "../../count/position-keys.ts";
import type { KeysByPosition } from "../items/list-keys.ts";
import { type KeySelector, pathInto } from "../items/selector.ts";
import { storedInstances, storedKeys, type StoredModule } from "./stored-instances.ts";

/** An expression whose value the state holds at a known place. */
export interface StoredArgument {
  path: Step[];
  expression: Expression;
}

/** The smallest expression around a place that the state holds as it is. */
export function storedArgumentAround(
  { attribute, blocks, holder }: Reference,
  nodePath: NodePath,
): StoredArgument | undefined {
  const isSole = blocks.every(
    (block, depth) =>
      (blocks[depth - 1] ?? holder.block).blocks.filter(({ type, labels }) => [type, labels[0]].includes(block.type))
        .length === 1,
  );
  if (!isSole || ignoresPartOf(holder, blocks[0]?.type ?? attribute.name)) return undefined;
  const path: Step[] = [...blocks.flatMap(({ type }) => [type, 0]), attribute.name];
  const chain = [...nodePath.parents, nodePath.node];
  for (const [depth, node] of chain.entries()) {
    const next = chain[depth + 1];
    const key = node.kind === "object" ? literalOf(node.entries.find(({ value }) => value === next)?.key) : undefined;
    const isOrNull =
      node.kind === "conditional" &&
      next !== node.condition &&
      [node.whenTrue, node.whenFalse].some((branch) => literalOf(branch) === null);
    if (typeof key === "string") path.push(key);
    else if (next && node.kind === "tuple" && node.items.length === 1) path.push(0);
    else if (!next || !(unwrap(node) !== node || isOrNull || (isCall(node, "merge") && node.args.at(-1) === next))) {
      return { path, expression: node };
    }
  }
  return undefined;
}

export function plainText(value: Value): string | undefined {
  return value.sensitive ? undefined : toText(value);
}

/** What the state holds at a path of each instance. A module call's argument is looked for in the resources inside. */
export function storedTexts(stored: StoredModule, block: Declaration, path: Step[]): KeysByPosition | undefined {
  const { state, address } = stored;
  const positions = storedKeys(stored, block).filter((key) => typeof key === "number");
  const complete = (textAt: (position: number) => string | undefined): KeysByPosition | undefined => {
    const texts: (string | undefined)[] = [];
    for (const position of positions) texts[position] = textAt(position);
    return positions.length > 0 && positions.every((position) => texts[position] !== undefined)
      ? [...texts]
      : undefined;
  };
  if (block.kind !== "module") {
    const texts = new Map(
      storedInstances(stored, block).map(({ key, attributes }) => [key, plainText(pathInto(attributes, path))]),
    );
    return complete((position) => texts.get(position));
  }
  const callee = block.module.project.calls.calleeOf(block);
  for (const resource of callee?.declarations("resource") ?? []) {
    for (const reference of referencesIn(resource).filter((one) => one.address === `var.${path[0]}`)) {
      const argument = storedArgumentAround(reference, reference);
      if (argument?.expression !== reference.node) continue;
      const texts = complete((position) => {
        const [only] = storedInstances(
          { state, address: `${address}${block.address}${indexText(keyOfPosition(block, position))}.` },
          resource,
        );
        return only && plainText(pathInto(only.attributes, [...argument.path, ...path.slice(1)]));
      });
      if (texts) return texts;
    }
  }
  return undefined;
}

/** Where the state holds what was made from a field of the items. `item` is the lookup of that field. */
export type ItemArgument = StoredArgument & { item: Expression; rest: Step[]; isPadded: boolean };

export function argumentsFromField(block: Declaration, selector: KeySelector, field: Step[]): ItemArgument[] {
  return indexLookupsOf(block).flatMap((lookup) => {
    const { steps, nodePath } = lookup.field;
    const holdsField = lookup.isKey === selector.isMap && stepsText(steps) === stepsText(field.slice(0, steps.length));
    const argument =
      lookup.collection.id === selector.id && lookup.steps && holdsField && storedArgumentAround(lookup.use, nodePath);
    // An item that is passed whole has its fields in the state too.
    const rest = field.slice(steps.length);
    const isUsable = argument && (rest.length === 0 || argument.expression === nodePath.node);
    return isUsable
      ? [{ ...argument, path: [...argument.path, ...rest], item: nodePath.node, rest, isPadded: lookup.isPadded }]
      : [];
  });
}
