import { createTwoFilesPatch } from "diff";
import { convertedBlocks, type Fixed } from "./fix.ts";
import type { Scenario } from "./scenario.ts";

/** One configuration, and what became of it. */
export interface Trial {
  scenario: Scenario;
  fixed: Fixed;
  /** The checks that Terraform made. */
  checks: string[];
}

/** Without this, a tool that refused everything would pass. */
export const LEAST_CONVERSION_RATE = 0.8;

function counted(names: string[]) {
  const counts: Record<string, number> = {};
  for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** The rate leaves out the configurations that have a hazard planted in them. */
export function tally(trials: Trial[]) {
  const safe = trials.filter(({ scenario }) => scenario.recipe.hazard === "none");
  const blocksIn = (some: Trial[]) => some.reduce((sum, { scenario }) => sum + scenario.blocks, 0);
  const converted = safe.reduce((sum, { fixed }) => sum + convertedBlocks(fixed), 0);
  const refusals = safe.flatMap(({ scenario, fixed: { findings } }) => [
    ...findings.flatMap(({ reason }) => reason ?? []),
    ...Array<string>(Math.max(0, scenario.blocks - findings.length)).fill("no finding"),
  ]);
  return {
    configurations: trials.length,
    blocks: blocksIn(trials),
    blocksWithoutHazard: blocksIn(safe),
    converted,
    rate: converted / blocksIn(safe),
    refusals: counted(refusals),
    checks: counted(trials.flatMap(({ checks }) => checks)),
  };
}

/** A trial's faults and findings, and its files with the fix marked in them. */
export function describeTrial({ scenario: { recipe }, fixed: { before, after, faults, findings } }: Trial) {
  const files = Object.entries(after).map(([name, text]) =>
    text === before[name]
      ? `--- ${name}\n${text}`
      : createTwoFilesPatch(name, name, before[name] ?? "", text, "", "", { context: Infinity }),
  );
  const history = recipe.edit === "none" ? [] : [`after a ${recipe.edit}, with ${recipe.evidence}`];
  return [...faults, ...history, ...findings.map(({ message }) => message), ...files].join("\n");
}

/** The first line of each fault, after the seed that repeats it. */
export function faultLines(trials: Trial[], seeds: number[]) {
  return trials.flatMap(({ fixed }, index) =>
    fixed.faults.map((fault) => `TFMOD_SEED=${seeds[index]} TFMOD_RUNS=1: ${fault.split("\n")[0]}`),
  );
}
