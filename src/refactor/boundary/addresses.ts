import type { Range } from "../../hcl/syntax.ts";
import { chainAddress, type Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { constraintAllowingOlder } from "../../terraform/config/settings.ts";
import type { ResolvedStep } from "../../terraform/config/written-addresses.ts";
import { whyCallersIncomplete } from "../../terraform/deployments/unseen-callers.ts";
import type { Uses, WrittenAddress } from "../uses.ts";
import { placeIn } from "../wording.ts";
import { RefusalError } from "./refusal-error.ts";

/** A written address from the step that lies in the module onwards. */
interface AddressTail extends WrittenAddress {
  steps: ResolvedStep[];
  /** A test's override that also applies to the runs of another module. */
  isShared: boolean;
}

/** The addresses that lead through one of some blocks. `moved` and `removed` blocks are history, and are left out. */
export function addressesThrough(uses: Uses, blocks: ReadonlySet<string>): AddressTail[] {
  const tail = (steps: ResolvedStep[]): ResolvedStep[] | undefined => {
    const at = steps.findIndex(({ module, address }) => module === uses.module && blocks.has(address));
    return at < 0 ? undefined : steps.slice(at);
  };
  return uses.writtenAddresses("import").flatMap((written) => {
    const tails = written.resolutions.map(tail);
    const steps = tails.find(Boolean);
    return steps ? { ...written, steps, isShared: tails.includes(undefined) } : [];
  });
}

/** Terraform looks for a `removed` block after the moves. An object that has moved on with its call would be destroyed. */
export function requireNoRemovalInside(uses: Uses, blocks: readonly Declaration[]): void {
  const calls = new Set(blocks.filter(({ kind }) => kind === "module").map(({ address }) => address));
  for (const { file, block, resolutions } of calls.size > 0 ? uses.writtenAddresses("removed") : []) {
    const step = resolutions.flat().find(({ module, address }) => module === uses.module && calls.has(address));
    if (!step || block.type !== "removed") continue;
    const why = `The removed block at ${placeIn(uses.module, file, block)} names something in ${step.address}, which would move away from it.`;
    throw new RefusalError(
      "conflicting-move",
      why,
      "Once it has been applied everywhere, delete it and run tfmod again.",
    );
  }
}

/** Where the first `count` steps of an address are written. */
export function rangeOfSteps({ file, block, steps, isShared }: AddressTail, count: number): Range {
  const written = steps.slice(0, count);
  const text = chainAddress(written);
  const { end } = written.at(-1)!.node;
  const range = { start: end - text.length, end };
  const place = placeIn(steps[0]!.module, file, block);
  if (isShared) {
    const why = `The override at ${place} also applies to the runs of another module.`;
    throw new RefusalError("cannot-cross", why, "Move it into the run blocks that need it.");
  }
  if (file.slice(range) === text && !file.text.endsWith("resource.", range.start)) return range;
  const why = `The address at ${place} is spelled in an unusual way.`;
  throw new RefusalError("cannot-cross", why, `Write ${text} there.`);
}

/** What the user must know about a change of addresses. */
export function notesOnAddresses(module: Module): string[] {
  const outside = whyCallersIncomplete(module);
  const isOpenToOlder = constraintAllowingOlder([module], "1.1.0") !== undefined;
  return [
    "Run terraform init before the next plan.",
    ...(isOpenToOlder ? ["moved blocks need Terraform 1.1, and required_version allows older releases."] : []),
    ...(outside
      ? [
          `Callers that tfmod cannot see get the moves too, but must change their own import and removed blocks and test overrides: ${outside}.`,
        ]
      : []),
  ];
}
