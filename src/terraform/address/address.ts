import { literalOf } from "../../hcl/access.ts";
import { unescapeQuoted } from "../../hcl/literals.ts";
import { quote } from "../../hcl/quote.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";

export type InstanceKey = string | number | undefined;

/** One block in an address, such as `module.a["x"]` or `aws_subnet.a[0]`. */
export interface AddressStep {
  /** `module.a`, `aws_subnet.a` or `data.aws_ami.a`. */
  readonly block: string;
  readonly key?: InstanceKey;
}

/** Module calls, outermost first, and then perhaps a resource. With no steps, it is the module that it is written in. */
export type Address = readonly AddressStep[];

export function isModuleStep({ block }: AddressStep): boolean {
  return block.startsWith("module.");
}

/** `[0]`, `["a"]`, or nothing for an instance with no key. */
export function indexText(key: InstanceKey): string {
  if (key === undefined) return "";
  return `[${typeof key === "number" ? key : quote(key)}]`;
}

/** The address as HCL, in one spelling however it was written. */
export function formatAddress(address: Address): string {
  return address.map(({ block, key }) => block + indexText(key)).join(".");
}

/** What stands before the addresses in a module instance: `module.a["x"].`, or nothing in the root. */
export function prefixText(module: Address): string {
  return module.length > 0 ? `${formatAddress(module)}.` : "";
}

/** `module.a.aws_vpc.b` for every instance of that block, in every instance of the call. */
export function blockPath(address: Address): string {
  return address.map(({ block }) => block).join(".");
}

export function lastKey(address: Address): InstanceKey {
  return address.at(-1)?.key;
}

/** Another instance of the same block. With no key, the block as a whole. */
export function withKey(address: Address, key: InstanceKey): Address {
  return address.map((step, depth) => (depth === address.length - 1 ? { block: step.block, key } : step));
}

/** Whether `inner` is `outer` or lies in it. A last step with no key, as in `module.a`, holds all of its instances. */
export function contains(outer: Address, inner: Address): boolean {
  return outer.every(({ block, key }, depth) => {
    const isWhole = key === undefined && depth === outer.length - 1;
    return inner[depth]?.block === block && (isWhole || inner[depth].key === key);
  });
}

/** A name, or a key in brackets. */
type AddressToken = string | { key: string | number };

function fromTokens(tokens: readonly AddressToken[]): Address | undefined {
  const steps: AddressStep[] = [];
  for (let at = 0; at < tokens.length;) {
    // `resource.aws_vpc.a` is the long way to write `aws_vpc.a`.
    if (tokens[at] === "resource") at += 1;
    const length = tokens[at] === "data" || tokens[at] === "ephemeral" ? 3 : 2;
    const names = tokens.slice(at, (at += length)).filter((token) => typeof token === "string");
    if (names.length < length || !steps.every(isModuleStep)) return undefined;
    const index = tokens[at];
    if (typeof index === "object") at += 1;
    steps.push({ block: names.join("."), key: typeof index === "object" ? index.key : undefined });
  }
  return steps;
}

function tokensOf(expression: Expression): AddressToken[] | undefined {
  const node = unwrap(expression);
  if (node.kind === "variable") return [node.name];
  if (node.kind !== "attribute" && node.kind !== "index") return undefined;
  const source = tokensOf(node.source);
  if (node.kind === "attribute") return source && [...source, node.name];
  const key = literalOf(node.key);
  return source && (typeof key === "string" || typeof key === "number") ? [...source, { key }] : undefined;
}

/** The address that an expression spells with constant keys, as in a `moved` block. */
export function constantAddress(expression: Expression): Address | undefined {
  const tokens = tokensOf(expression);
  return tokens && fromTokens(tokens);
}

const TOKEN = /(?:^|(?<!^)\.)([^.[\]"\s]+)|\[(\d+)\]|\["((?:[^"\\]|\\.)*)"\]/gy;

function keyFrom(quoted: string): string {
  try {
    return unescapeQuoted(quoted, 0);
  } catch {
    // Old versions of Terraform wrote escapes that HCL does not have. Such a key matches none in the code.
    return quoted;
  }
}

/** Reads an address as states, plans and the command line spell it. Nothing if the text is not one. */
export function parseAddress(text: string): Address | undefined {
  const found = [...text.matchAll(TOKEN)];
  if (found.reduce((length, [token]) => length + token.length, 0) < text.length) return undefined;
  return fromTokens(
    found.map(([, name, index, quoted = ""]) => name ?? { key: index === undefined ? keyFrom(quoted) : Number(index) }),
  );
}

/** `aws_vpc` for `module.a.aws_vpc.b`. */
export function resourceTypeAt(address: Address): string {
  return address.at(-1)?.block.split(".")[0] ?? "";
}
