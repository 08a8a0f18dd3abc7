import { quote } from "../hcl/quote.ts";
import type { Expression } from "../hcl/syntax.ts";
import { unwrap } from "../hcl/walk.ts";
import { literalOf } from "./declaration.ts";
import type { InstanceKey } from "./state.ts";

/** `[0]`, `["a"]`, or nothing for an instance with no key. */
export function indexText(key: InstanceKey): string {
  if (key === undefined) return "";
  return `[${typeof key === "number" ? key : quote(key)}]`;
}

/** A constant address such as `module.a["x"].aws_vpc.b[0]`, in one spelling however it was written. */
export function addressText(expression: Expression): string | undefined {
  const node = unwrap(expression);
  if (node.kind === "variable") return node.name;
  if (node.kind !== "attribute" && node.kind !== "index") return undefined;
  const source = addressText(node.source);
  if (source === undefined) return undefined;
  if (node.kind === "attribute") return source === "resource" ? node.name : `${source}.${node.name}`;
  const key = literalOf(node.key);
  return typeof key === "string" || typeof key === "number" ? source + indexText(key) : undefined;
}

/** An address without its instance keys. */
export function withoutKeys(address: string): string {
  return address.replace(/\[(\d+|"(?:[^"\\]|\\.)*")\]/g, "");
}
