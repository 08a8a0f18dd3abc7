import type { EvaluationContext } from "../context.ts";
import { failure, type FailureValue, type Unknown, type Value } from "../value.ts";

export interface Builtin extends BuiltinTraits {
  readonly run: (args: readonly Value[], context: EvaluationContext) => Value;
}

interface BuiltinTraits {
  /**
   * By default a mark anywhere in an argument marks the result. With "outer", marked items stay as they are and only a
   * mark on a whole argument does. With "own", the function sees to marks itself.
   */
  readonly marks?: "outer" | "own";
  /** Neither charged for its arguments nor remembered: it takes constant time, or asks the scope. */
  readonly direct?: true;
}

export type FunctionTable = Readonly<Record<string, Builtin>>;

/** Turns an argument into what a function works with, or stops the function. */
type ArgumentReader<T> = (value: Value) => T;
type ArgumentReaders<T extends readonly unknown[]> = { readonly [K in keyof T]: ArgumentReader<T[K]> };

/** Leaves a function from any depth, because an argument is unknown or Terraform would raise an error. */
export class Stopped implements Error {
  // It is thrown too often to pay for the stack trace that extending Error would record.
  readonly name = "Stopped";
  readonly message = "";

  constructor(readonly outcome: Unknown | FailureValue) {}
}

/** Leaves a function whose result tfmod cannot be sure of. The message is a clause that holds no value. */
export class Declined extends Error {}

export function fail(message: string): never {
  throw new Stopped(failure(message));
}

export function decline(detail: string): never {
  throw new Declined(detail);
}

export function fixed<T extends unknown[]>(
  readers: ArgumentReaders<[...T]>,
  body: NoInfer<(...args: [...T, EvaluationContext]) => Value>,
  traits: BuiltinTraits = {},
): Builtin {
  return {
    ...traits,
    run(args: readonly Value[], context: EvaluationContext): Value {
      if (args.length !== readers.length) fail("wrong number of arguments");
      return body(...read<T>(readers, args), context);
    },
  };
}

/** The arguments after the fixed ones reach `body` as one array. */
export function variadic<T extends unknown[], Rest>(
  readers: ArgumentReaders<[...T]>,
  rest: ArgumentReader<Rest>,
  body: (...args: [...T, Rest[]]) => Value,
  traits: BuiltinTraits = {},
): Builtin {
  return {
    ...traits,
    run(args: readonly Value[]): Value {
      if (args.length < readers.length) fail("wrong number of arguments");
      return body(
        ...read<T>(readers, args),
        args.slice(readers.length).map((argument) => rest(argument)),
      );
    },
  };
}

function read<T extends unknown[]>(readers: readonly ArgumentReader<unknown>[], args: readonly Value[]): T {
  return readers.map((reader, index) => reader(args[index] as Value)) as T;
}
