import { expect, test } from "vitest";
import { fix } from "./fix.ts";
import { recipeOf, seeds } from "./recipe.ts";
import { scenarioOf } from "./scenario.ts";
import { faultLines, LEAST_CONVERSION_RATE, tally, type Trial } from "./tally.ts";

// Only Terraform can make a state.
const stateless = seeds(200).filter((seed) => !scenarioOf(recipeOf(seed)).needsState);

test(
  "generated configurations convert, once, and alike with the text filter off",
  { timeout: 60_000 + stateless.length * 2000 },
  async () => {
    const trials: Trial[] = [];
    for (const seed of stateless) {
      const scenario = scenarioOf(recipeOf(seed));
      trials.push({ scenario, fixed: await fix(scenario, { comparesFilter: true }), checks: [] });
    }
    expect(faultLines(trials, stateless)).toEqual([]);
    const totals = tally(trials);
    if (trials.length > 1) expect(totals.rate, JSON.stringify(totals)).toBeGreaterThan(LEAST_CONVERSION_RATE);
  },
);
