import { defineCodemod } from "../../src/codemod/codemod.ts";
import { anyOf, callsWith, ChosenBlocks, resourcesOfType, search } from "../../src/codemod/search.ts";
import { addToLifecycle, whyUneditable } from "../../src/refactor/edits/block-edits.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import { addressFrom, listed } from "../../src/refactor/wording.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { mayCoexist } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { FLAG, isThirdParty, partsWithFlag, setsFlag, whyFlagCannotBeSet } from "../shared/create-before-destroy.ts";
import { versionNotes, whyNoTerraformData } from "../shared/terraform-data.ts";
import { PUBLIC_VPC } from "../shared/vpc.ts";
import { anchorFor, outputFor, ownCallTo } from "./anchor.ts";
import { type HeldSubnets, HOLDERS, subnetsHeldBy } from "./holders.ts";

const SUBNETS = anyOf(resourcesOfType(["aws_subnet"]), PUBLIC_VPC);
/** A call that may make subnets or take them. */
const CALL = callsWith(/subnet/);
const MAY_HOLD = anyOf(resourcesOfType(Object.keys(HOLDERS)), callsWith(/vpc-endpoints/));
const COST =
  "After the fix, replacing a subnet with one of the same CIDR stops with InvalidSubnet.Conflict, before anything is destroyed.";

export default defineCodemod({
  id: "subnet-release-order",
  summary: "A subnet is deleted while something still holds it",
  trigger: anyOf(resourcesOfType(["aws_subnet", ...Object.keys(HOLDERS)]), CALL),
  run(blocks: readonly Declaration[], context: Context): Report[] {
    const chosenBlocks = new ChosenBlocks(blocks, context);
    const held: HeldSubnets[] = [];
    chosenBlocks.forEachRoot(SUBNETS, (_, top) => {
      const holds = search(top, MAY_HOLD)
        .flatMap((holder) => context.attempt(() => subnetsHeldBy(holder)) ?? [])
        .filter((hold) => chosenBlocks.covers([hold.block, hold.holder]) && lacksFlag(hold));
      held.push(...holds.filter(({ block, holder }) => mayCoexist(top, [block, holder])));
    });
    const names = new Set<string>();
    return [...Map.groupBy(held, (hold) => siteOfFix(hold).declaration)].flatMap(
      ([block, holds]) => (!context.isIgnored(block) && context.attempt(() => report(block, holds, names))) || [],
    );
  },
});

/** The subnet itself where it is the user's own, and otherwise the call beside which the anchor goes. */
function siteOfFix({ block }: HeldSubnets): GraphNode {
  const isOwn = block.declaration.kind === "resource" && !isThirdParty(block.path.module);
  return isOwn || setsFlag(block.declaration) ? block : (ownCallTo(block) ?? block);
}

/** Whether `create_before_destroy` does not reach some subnets yet. */
function lacksFlag({ block, output }: HeldSubnets): boolean {
  const parts = partsWithFlag(block);
  if (!output || !parts || parts === "whole") return !parts;
  // Every output that is named after a tier's subnets reads them.
  return ![...parts].some((read) => read.startsWith(output.replace(/s$/, "")));
}

function report(block: Declaration, holds: readonly HeldSubnets[], taken: Set<string>): Report {
  const name = (node: GraphNode): string => addressFrom(block.module, node);
  const subnets = listed(holds.map((hold) => [name(hold.block), hold.output].filter(Boolean).join(".")));
  const holders = listed(holds.map(({ holder }) => name(holder)));
  const message = `Shrinking ${subnets} deletes a subnet that is still held by ${holders}.`;
  const refusal = whyNot(block, holds);
  if (refusal) return { block, message, refusal };
  if (block.kind === "resource") {
    return { block, message, notes: [COST], fix: { edits: addToLifecycle(block, `${FLAG} = true`), applyFirst: true } };
  }
  const outputs = new Set(holds.flatMap((hold) => outputFor(siteOfFix(hold), hold) ?? []));
  const notes = new Set([COST, ...holds.flatMap((hold) => versionNotes(siteOfFix(hold).path))]);
  return {
    block,
    message,
    notes: [...notes],
    fix: { edits: [], additions: [anchorFor(block, outputs, taken)], applyFirst: true },
  };
}

function whyNot(block: Declaration, holds: readonly HeldSubnets[]): Refusal | undefined {
  const closed =
    whyFlagCannotBeSet(block, "release a subnet in one apply and remove it in the next") ??
    whyUneditable(block, block.file, `Set ${FLAG} = true on the subnets by hand.`);
  if (closed || block.kind === "resource") return closed;
  if (holds.some((hold) => !outputFor(siteOfFix(hold), hold))) {
    return {
      reason: "no-output",
      nextStep: `No output of ${block.address} gives the subnets' IDs. Add one, then run tfmod again.`,
    };
  }
  return holds.map((hold) => whyNoTerraformData(siteOfFix(hold).path)).find(Boolean);
}
