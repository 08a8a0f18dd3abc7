import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { supports, TOOLS } from "../harness/toolchain.ts";
import { type Recipe, recipeOf, recipes, seeds } from "./recipe.ts";
import { describeTrial, faultLines, LEAST_CONVERSION_RATE, tally, type Trial } from "./tally.ts";
import { tryAll } from "./trial.ts";

const BATCH = 20;
const SHRINKING_MS = 300_000;

const chosen = seeds(60);

describe.for(TOOLS)("%s", { timeout: 2 * SHRINKING_MS + chosen.length * 5000 }, (tool) => {
  const title = "generated configurations keep the promise";
  // In older releases, try() is unknown whenever its arguments mention something unknown, so plans cannot be compared.
  test.skipIf(!supports(tool, { terraform: "1.7", tofu: "1.7" }))(title, () =>
    chosen.length === 1 ? tryAndShrink(tool) : tryMany(tool),
  );
});

async function tryMany(tool: string) {
  const trials: Trial[] = [];
  let next = 0;
  const work = async () => {
    while (next < chosen.length) {
      const start = next;
      next += BATCH;
      const batch = await tryAll(tool, await Promise.all(chosen.slice(start, start + BATCH).map(recipeOf)));
      for (const [index, trial] of batch.entries()) trials[start + index] = trial;
    }
  };
  await Promise.all([work(), work()]);

  const totals = tally(trials);
  console.info(tool, totals);
  expect(faultLines(trials, chosen)).toEqual([]);
  expect(totals.rate).toBeGreaterThan(LEAST_CONVERSION_RATE);
}

/** Fails with the smallest configuration that fast-check finds to break the same check. */
async function tryAndShrink(tool: string) {
  let broken: string | undefined;
  const keepsThePromise = async (recipe: Recipe) => {
    const [trial] = await tryAll(tool, [recipe]);
    const checks = trial!.fixed.faults.map((fault) => fault.split(":")[0]);
    broken ??= checks[0];
    if (checks.includes(broken)) throw new Error(describeTrial(trial!));
  };
  const settings = { seed: chosen[0], numRuns: 1, plugins: [fc.interruptAfterTimeLimit(SHRINKING_MS)] };
  await fc.assert(fc.property(fc.noBias(recipes), keepsThePromise), settings);
}
