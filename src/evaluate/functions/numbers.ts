import { approximately, calculate, exactNumber, INEXACT } from "../numbers.ts";
import { number, type Value } from "../value.ts";
import { decline, fail, fixed, type FunctionTable, variadic } from "./define.ts";
import { anything, integer, numeric, present, sequence, whollyKnown } from "./readers.ts";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const numberFunctions: FunctionTable = {
  abs: fixed([numeric], (value) => number(Math.abs(value))),
  signum: fixed([integer], (value) => number(Math.sign(value))),
  floor: fixed([anything], (value) => number(Math.floor(roundable(value)))),
  // Adding zero turns -0 into 0.
  ceil: fixed([anything], (value) => number(Math.ceil(roundable(value)) + 0)),
  min: variadic([numeric], numeric, (first, rest) => number(rest.reduce((a, b) => Math.min(a, b), first))),
  max: variadic([numeric], numeric, (first, rest) => number(rest.reduce((a, b) => Math.max(a, b), first))),
  pow: fixed([numeric, numeric], pow),
  log: fixed([numeric, numeric], log),
  parseint: fixed([present, integer], parseint),
  sum: fixed([sequence], (source) => sum(whollyKnown(source).items)),
};

function roundable(value: Value): number {
  return value.kind === "unknown" && value.floor !== undefined ? value.floor + 0.5 : numeric(value);
}

function pow(base: number, exponent: number): Value {
  if (!Number.isInteger(base) || !Number.isInteger(exponent) || exponent < 0 || exponent > 64) return INEXACT;
  return exactNumber(Number(BigInt(base) ** BigInt(exponent)));
}

/** Terraform divides two float logarithms, which is exact for small powers of two but not for every whole result. */
function log(value: number, base: number): Value {
  if (value <= 0 || base < 2) return INEXACT;
  const exponent = Math.round(Math.log2(value));
  if (base === 2 && exponent >= 0 && exponent <= 28 && 2 ** exponent === value) return number(exponent);
  return approximately(Math.log(value) / Math.log(base));
}

function parseint(value: Value, base: number): Value {
  if (value.kind !== "string") fail("a string is required");
  if (base < 2 || base > DIGITS.length) fail("the base must be between 2 and 62");
  const digits = /^[+-]?([0-9a-zA-Z]+)$/.exec(value.value)?.[1] ?? fail("the string is not an integer");
  let result = 0;
  for (const character of base <= 36 ? digits.toLowerCase() : digits) {
    const digit = DIGITS.indexOf(character);
    if (digit >= base) fail("the string is not an integer in this base");
    result = result * base + digit;
  }
  return exactNumber(value.value.startsWith("-") ? 0 - result : result);
}

function sum(items: readonly Value[]): Value {
  if (items.length === 0) fail("the list is empty");
  if (items.length === 1 && items[0]?.kind !== "number") decline("its only item is not a number");
  return number(items.map(numeric).reduce((a, b) => numeric(calculate("+", a, b))));
}
