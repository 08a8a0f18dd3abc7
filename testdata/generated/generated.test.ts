import { expect, test } from "vitest";
import { fix } from "./fix.ts";
import { recipeOf, seeds } from "./recipe.ts";
import { scenarioOf } from "./scenario.ts";
import { faultLines, LEAST_CONVERSION_RATE, tally, type Trial } from "./tally.ts";

const all = await Array.fromAsync(seeds(200), async (seed) => ({ seed, scenario: scenarioOf(await recipeOf(seed)) }));
// Only Terraform can make a state.
const stateless = all.filter(({ scenario }) => !scenario.needsState);

test(
  "generated configurations convert, once, and alike with the text filter off",
  { timeout: 60_000 + stateless.length * 2000 },
  async () => {
    const trials: Trial[] = [];
    for (const { scenario } of stateless) {
      trials.push({ scenario, fixed: await fix(scenario, { comparesFilter: true }), checks: [] });
    }
    const chosen = stateless.map(({ seed }) => seed);
    expect(faultLines(trials, chosen)).toEqual([]);
    const totals = tally(trials);
    if (trials.length > 1) expect(totals.rate, JSON.stringify(totals)).toBeGreaterThan(LEAST_CONVERSION_RATE);
  },
);
