import {
  type Address,
  blockPath,
  formatAddress,
  type InstanceKey,
  isModuleStep,
  lastKey,
} from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Move } from "../fix.ts";

// The rules here are those of Terraform's internal/refactoring and internal/addrs.

/** A `moved` block applies in every instance of its module, and `module.a` or `aws_vpc.a` names every instance. */
export const ANY_KEY = Symbol("any key");

export interface EndpointStep {
  readonly block: string;
  readonly key?: InstanceKey | typeof ANY_KEY;
}

/** The `from` or the `to` of a move, as seen from a root module. */
export type Endpoint = readonly EndpointStep[];

/** A move as one chain of calls reaches it. */
export interface MoveStatement {
  move: Move;
  /** How many calls lie between the root and the module of the `moved` block. */
  depth: number;
  from: Endpoint;
  to: Endpoint;
}

/** The same for a move in a `.tf` file and in its `.tofu` twin. */
export function moveId({ module, from, to }: Move): string {
  return [module.dir, formatAddress(from), formatAddress(to)].join("\0");
}

/** With no key at either end, a move takes every instance of its block. */
export function movesAllInstances({ from, to }: Pick<Move, "from" | "to">): boolean {
  return lastKey(from) === undefined && lastKey(to) === undefined;
}

export function statementOf(move: Move, calls: readonly Declaration[] = []): MoveStatement {
  const above = calls.map(({ address }): EndpointStep => ({ block: address, key: ANY_KEY }));
  // In `from = a, to = b[0]`, `a` is the one instance that has no key.
  const isWhole = movesAllInstances(move);
  const endpoint = (address: Address): Endpoint => [
    ...above,
    ...address.map(
      (step, at) => (isWhole && at === address.length - 1 ? { ...step, key: ANY_KEY } : step) as EndpointStep,
    ),
  ];
  return { move, depth: calls.length, from: endpoint(move.from), to: endpoint(move.to) };
}

/** An index of `count`, or a key such as "0" that `{ for i, name in var.names : i => name }` gives. */
export function isPosition(key: InstanceKey): boolean {
  return /^\d+$/.test(String(key));
}

/** Whether a move gives a numbered instance a key, and so is right only where the list has that item there. */
export function isRekeying({ from, to }: Move): boolean {
  return isPosition(lastKey(from)) && typeof lastKey(to) === "string" && lastKey(from) !== lastKey(to);
}

function movesModule(endpoint: Endpoint): boolean {
  return endpoint.every(({ block }) => isModuleStep({ block }));
}

function isWhole(endpoint: Endpoint): boolean {
  return endpoint.at(-1)?.key === ANY_KEY;
}

function startsWith(endpoint: Endpoint, start: Endpoint): boolean {
  return start.every(({ block, key }, at) => {
    const own = endpoint[at];
    return own?.block === block && (own.key === key || own.key === ANY_KEY || key === ANY_KEY);
  });
}

/** Whether two endpoints can be the very same resource, instance or call. */
export function mayBeEqual(a: Endpoint, b: Endpoint): boolean {
  return a.length === b.length && isWhole(a) === isWhole(b) && startsWith(a, b);
}

function canChainFrom(from: Endpoint, to: Endpoint): boolean {
  return movesModule(from) ? from.length === to.length && startsWith(from, to) : mayBeEqual(from, to);
}

/** `module.a[0].aws_vpc.b` is nested within `module.a[0]`, and `aws_vpc.b[0]` within `aws_vpc.b`. */
export function isNestedWithin(inner: Endpoint, outer: Endpoint): boolean {
  return startsWith(inner, outer) && (inner.length > outer.length || (isWhole(outer) && !isWhole(inner)));
}

/** Whether a move only gives a module call's instance another key. */
function isModuleReindex({ move, from }: MoveStatement): boolean {
  return movesModule(from) && !isWhole(from) && blockPath(move.from) === blockPath(move.to);
}

/** Whether Terraform makes the move `b` before the move `a`. Moves with no order between them are made at random. */
export function dependsOn(a: MoveStatement, b: MoveStatement): boolean {
  if (canChainFrom(a.from, b.to)) return true;
  const isNested =
    [a.from, a.to].some((end) => isNestedWithin(end, b.to)) ||
    [b.from, b.to].some((end) => isNestedWithin(end, a.from));
  return isNested && (a.depth >= b.depth || !isModuleReindex(a));
}

/** Where one statement takes a resource instance. Nothing if it does not apply to that instance. */
export function destinationUnder({ from, to }: MoveStatement, address: Address): Address | undefined {
  if (!startsWith(address, from)) return undefined;
  const keyFor = (at: number): InstanceKey => address[at === to.length - 1 ? from.length - 1 : at]?.key;
  const moved = to.map(({ block, key }, at) => ({ block, key: key === ANY_KEY ? keyFor(at) : key }));
  return [...moved, ...address.slice(from.length)];
}
