import { expect, test } from "vitest";
import { allowsAtLeast, allowsBelow } from "./versions.ts";

test.each([
  [">= 1.1", true, false],
  [">= 0.13", true, true],
  ["> 1.0.11", true, true],
  ["~> 1.0", true, true],
  ["~> 1.0.0", false, true],
  ["~> 0.15", false, true],
  ["~> 1.5.0", true, false],
  ["1.0", false, true],
  ["= 1.1.0", true, false],
  [">= 0.12, < 1.1", false, true],
  [">= 0.12, <= 1.1", true, true],
  [">=1.3,!=1.4.0", true, false],
  ["v1.6.0-beta1", true, false],
  ["latest", false, true],
])("%s allows 1.1.0 or later: %s; earlier: %s", (constraint, atLeast, below) => {
  expect([allowsAtLeast(constraint, "1.1.0"), allowsBelow(constraint, "1.1.0")]).toEqual([atLeast, below]);
});
