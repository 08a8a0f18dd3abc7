import type { Step } from "../../../hcl/steps.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { KeysByPosition } from "../items/list-keys.ts";

const QUALIFIED = /^arn:|^projects\/|^b\/|^\/subscriptions\/|^https:/;

/** A provider may store `Example.com.`, `westeurope` or a whole ARN for `example.com`, `West Europe` or a name. */
export function asWritten(stored: KeysByPosition, current: readonly string[]): KeysByPosition {
  const [exact, written] = [new Set(stored), new Set(current)];
  const loose = (text: string): string => text.toLowerCase().replace(/^[./]+|[./]+$|\s/g, "");
  const byLoose = new Map(current.filter((key) => !exact.has(key)).map((key) => [loose(key), key]));
  return stored.map((key) => {
    if (key === undefined || written.has(key)) return key;
    const tail = QUALIFIED.test(key) ? key.split(/[:/]/).at(-1) : undefined;
    return byLoose.get(loose(key)) ?? (tail === undefined ? undefined : byLoose.get(loose(tail))) ?? key;
  });
}

function isPartOf(part: string, whole: string): boolean {
  return [".", "/", ":"].some((mark) => whole.startsWith(part + mark) || whole.endsWith(mark + part));
}

/** Whether `web.example.com` in state, beside `web` in the code, is another item or the provider's spelling is not known. */
export function mayBeRespelled(stored: KeysByPosition, current: readonly string[]): boolean {
  return current.some((key, position) => {
    const other = stored[position];
    return other !== undefined && (isPartOf(key, other) || isPartOf(other, key));
  });
}

/** Whether a provider is known to store an argument in a spelling of its own, from which the written one cannot be had. */
export function isRespelled({ type = "" }: Declaration, path: readonly Step[], stored: KeysByPosition): boolean {
  if (type.startsWith("azurerm_")) return path.at(-1) === "location";
  return type.startsWith("google_") && stored.some((text) => text !== undefined && QUALIFIED.test(text));
}
