import { significantDigits } from "../hcl/literals.ts";
import { NUMBER } from "./typing.ts";
import { failure, type FailureValue, number, type NumberValue, type Unknown, unsupported } from "./value.ts";

// Terraform computes with 512-bit floats. A known number here stands for the decimal that JavaScript prints for it.

export const INEXACT: Unknown = {
  ...unsupported("a number", "it needs more precision than tfmod computes with"),
  type: NUMBER,
};

/** A double holds every decimal of this many digits. */
const SAFE_DIGITS = 15;

/** Unknown unless Terraform would print the number as JavaScript does. */
export function exactNumber(value: number): NumberValue | Unknown {
  if (Number.isSafeInteger(value)) return Object.is(value, -0) ? INEXACT : number(value);
  const text = String(value);
  return /^-?\d+\.\d+$/.test(text) && significantDigits(text).length <= SAFE_DIGITS ? number(value) : INEXACT;
}

export function parseNumber(text: string): NumberValue | Unknown | FailureValue {
  if (/^[+-]?\d+$/.test(text)) return exactNumber(Number(text));
  if (/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d\d?)?$/i.test(text)) {
    return text.length < 100 && significantDigits(text).length <= SAFE_DIGITS ? exactNumber(Number(text)) : INEXACT;
  }
  return /^[+-]?(?:inf|[\d.]+[ep][+-]?\d+)$/i.test(text) ? INEXACT : failure("a number is required");
}

/** A number that was computed with a small error: unknown, but it can be rounded unless it is close to an integer. */
export function approximately(value: number): Unknown {
  const clear = Math.abs(value) < 1e9 && Math.abs(value - Math.round(value)) > 1e-4;
  return clear ? { ...INEXACT, floor: Math.floor(value) } : INEXACT;
}

/** Sums and products of these are exact in both kinds of float, and short enough to print. */
function isSmallBinaryFraction(value: number): boolean {
  return Math.abs(value) < 2 ** 20 && Number.isInteger(value * 256);
}

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";

const OPERATIONS: Record<ArithmeticOperator, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  // Adding zero turns JavaScript's -0 into Terraform's 0.
  "%": (a, b) => (a % b) + 0,
};

export function calculate(operator: ArithmeticOperator, a: number, b: number): NumberValue | Unknown {
  const result = OPERATIONS[operator](a, b);
  const numbers = [a, b, result];
  const exact = numbers.every(Number.isSafeInteger)
    ? operator !== "/" || a % b === 0
    : numbers.every(isSmallBinaryFraction);
  if (exact) return exactNumber(result);
  return operator !== "%" && Math.abs(a) < 1e9 && Math.abs(b) < 1e9 ? approximately(result) : INEXACT;
}
