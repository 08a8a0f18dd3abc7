import * as fc from "fast-check";

/** Choices that depend only on a seed. */
export class Random {
  private readonly numbers: number[];
  private next = 0;

  private constructor(numbers: number[]) {
    this.numbers = numbers;
  }

  static async from(seed: number) {
    return new Random(await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 2000 }));
  }

  below(limit: number) {
    return this.numbers[this.next++ % this.numbers.length]! % limit;
  }

  oneIn(odds: number) {
    return this.below(odds) === 0;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }

  /** From 1 to `most` different items. */
  some<T>(items: readonly T[], most: number): T[] {
    return items.length === 0 ? [] : [...new Set(Array.from({ length: 1 + this.below(most) }, () => this.pick(items)))];
  }
}
