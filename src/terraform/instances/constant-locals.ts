import type { EvaluationObserver, Value } from "../../evaluate/value.ts";
import { walk } from "../../hcl/walk.ts";
import type { Declaration } from "../config/declaration.ts";
import { addressAt } from "../config/references.ts";

/** The locals that are made of literals and other such locals alone, with their values under each observer. */
const constants = new WeakMap<Declaration, Map<EvaluationObserver | undefined, Value> | undefined>();

/** To be asked once a local has been evaluated, so that the locals which it reads have their verdicts. */
function isConstant(local: Declaration): boolean {
  const { module } = local;
  const { file, node: value } = local.value!;
  let hasOnlyConstants = !local.isAmbiguous && !module.project.repository.isPrivateCode(file.path);
  walk(value, (node, _, bound) => {
    const address = hasOnlyConstants ? addressAt(node, bound) : undefined;
    if (address)
      hasOnlyConstants =
        address.startsWith("local.") && constants.get(module.declaration(address) ?? local) !== undefined;
    else if (node.kind === "variable") hasOnlyConstants &&= bound.has(node.name);
    else if (node.kind === "call") hasOnlyConstants &&= !node.name.includes("file");
    return hasOnlyConstants && !address ? undefined : false;
  });
  return hasOnlyConstants;
}

/** A local's value. A table that every workspace and module instance looks into is evaluated once for all of them. */
export function localOnce(local: Declaration, observer: EvaluationObserver | undefined, evaluate: () => Value): Value {
  const value = constants.get(local)?.get(observer) ?? evaluate();
  constants.getOrInsertComputed(local, () => (isConstant(local) ? new Map() : undefined))?.set(observer, value);
  return value;
}
