import { defineCodemod } from "../../src/codemod/codemod.ts";
import { resourcesOfType } from "../../src/codemod/search.ts";
import { toText } from "../../src/evaluate/convert.ts";
import { addToLifecycle, whyUneditable } from "../../src/refactor/edits/block-edits.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import { addressFrom, listed } from "../../src/refactor/wording.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { ignoresChanges } from "../../src/terraform/config/lifecycle.ts";
import { valuesInDeployments } from "../../src/terraform/deployments/block-instances.ts";
import { pathsTo } from "../../src/terraform/deployments/callers.ts";
import { type GraphNode, nodeAt } from "../../src/terraform/graph/graph.ts";
import { FLAG, hasFlag, partsWithFlag, whyFlagCannotBeSet } from "../shared/create-before-destroy.ts";
import { hasRules, resourcesHolding } from "./holders.ts";
import { harmedBySpread, hasGeneratedName, isGroup } from "./spread.ts";

const TWO_STEPS = "add a new group in one apply and remove the old one in the next";
const RULES_NOTE =
  "When the group is replaced, its separate rules are deleted first, so traffic stops until the new group has them.";

export default defineCodemod({
  id: "security-group-replace-order",
  summary: "A security group that is being replaced is deleted while something still holds it",
  trigger: resourcesOfType(["aws_security_group"]),
  run(blocks: readonly Declaration[], context: Context): Report[] {
    return blocks.filter(isGroup).flatMap((group) => context.attempt(() => report(group, context)) ?? []);
  },
});

function report(block: Declaration, context: Context): Report | undefined {
  const isGenerated = hasGeneratedName(block);
  // Most groups have a fixed name and are never replaced. Advice helps only when one is about to be.
  const edited = isGenerated ? undefined : editedArgument(block, context);
  if ((!isGenerated && !edited) || hasFlag(block)) return undefined;
  const groups = pathsTo(block.module).map((path) => nodeAt(path, block));
  const holders = groups
    .filter((group) => !partsWithFlag(group))
    .flatMap(resourcesHolding)
    .map((holder) => addressFrom(block.module, holder));
  if (holders.length === 0) return undefined;
  const subject = edited ? `The edit of ${edited} replaces ${block.address}, and` : `Replacing ${block.address}`;
  const message = `${subject} deletes the group while it is still held by ${listed(holders)}, so the apply hangs.`;
  const refusal = isGenerated ? whyNot(block, groups) : FIXED_NAME;
  if (refusal) return { block, message, refusal };
  const fix = { edits: addToLifecycle(block, `${FLAG} = true`) };
  return { block, message, notes: groups.some(hasRules) ? [RULES_NOTE] : [], fix };
}

const FIXED_NAME: Refusal = {
  reason: "fixed-name",
  nextStep:
    "The group is being replaced anyway, so change name to name_prefix now, and run tfmod fix before you apply.",
};

/** An argument that forces a new group, and whose written value is not the one that was last applied. */
function editedArgument(group: Declaration, context: Context): string | undefined {
  const applied = context.applied()?.project.module(group.module.dir).declaration(group.address);
  if (!applied || applied.text === group.text) return undefined;
  const textsOf = (block: Declaration, name: string): (string | undefined)[] =>
    pathsTo(block.module)
      .flatMap((path) => valuesInDeployments(nodeAt(path, block), block.argument(name)?.node))
      .map(({ value }) => toText(value));
  return ["name", "description"].find((name) => {
    const [before, now] = [textsOf(applied, name), textsOf(group, name)];
    const isKnown = before.length > 0 && now.length > 0 && ![...before, ...now].includes(undefined);
    return isKnown && !ignoresChanges(group, name) && now.every((text) => !before.includes(text));
  });
}

function whyNot(block: Declaration, groups: readonly GraphNode[]): Refusal | undefined {
  const refusal =
    whyFlagCannotBeSet(block, TWO_STEPS) ?? whyUneditable(block, block.file, `Set ${FLAG} = true by hand.`);
  const harmed = refusal ? undefined : groups.map(harmedBySpread).find(Boolean);
  if (!harmed) return refusal;
  const address = addressFrom(block.module, harmed);
  return {
    reason: "flag-spreads",
    nextStep: `${FLAG} would spread to ${address}, whose own replacement could then fail. Move the rules that read it to aws_vpc_security_group_ingress_rule resources and run tfmod again, or ${TWO_STEPS}.`,
  };
}
