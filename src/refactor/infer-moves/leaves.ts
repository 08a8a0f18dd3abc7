import { toText } from "../../evaluate/convert.ts";
import { firstUnknown } from "../../evaluate/inspect.ts";
import { isCollection, isMapping, isSequence, membersOf, NULL, type Value } from "../../evaluate/value.ts";
import { type Address, resourceTypeAt } from "../../terraform/address/address.ts";
import { ignoresChanges } from "../../terraform/config/lifecycle.ts";
import type { StoredObject } from "../../terraform/state/objects.ts";
import { isObject } from "../../terraform/state/state-json.ts";
import { type AwaitedValue, awaitedValueOf, type Configuration } from "./configuration.ts";

// Values are compared as sets of leaves, each a path and a text:
// `tags = { Name = "a" }` is "tags has 1 member" and "tags.Name is a".
// Positions in a list are left out, since only a provider's schema tells a list from a set.
// A leaf may hold a secret, so only the name of its attribute is ever shown.

const STEP = "\x01";
const IS = "\x02";

/** The one resource whose schema tfmod knows. It keeps values as they are written. */
const BUILT_IN = "terraform_data";
const BUILT_IN_ARGUMENTS = ["input", "triggers_replace"];

export function leafAt(path: string, text: string): string {
  return path + IS + text;
}

export function pathOfLeaf(leaf: string): string {
  return leaf.slice(0, leaf.indexOf(IS));
}

export function attributeOfLeaf(leaf: string): string {
  return pathOfLeaf(leaf).split(STEP, 1)[0]!;
}

export function textOfLeaf(leaf: string): string {
  return leaf.slice(leaf.indexOf(IS) + 1);
}

/** What the code and the plan say of a resource instance. An object fits if it has all the leaves and nothing that is unset. */
export interface Description {
  leaves: string[];
  unset: string[];
  /** The values that are unknown until other instances have their objects, by path. */
  awaited: (AwaitedValue & { path: string })[];
}

/** Providers store an argument that is left out as null, or as the zero of its type. */
export function isUnset(value: Value): boolean {
  if (isCollection(value)) return membersOf(value).length === 0;
  return value.kind === "null" || ("value" in value && !value.value);
}

/** Providers respell JSON, such as a policy. */
function normalized(text: string): string {
  if (!/^\s*\{/.test(text)) return text;
  const sorted = (_: string, part: unknown): unknown =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  try {
    return JSON.stringify(JSON.parse(text), sorted);
  } catch {
    return text;
  }
}

function addValue(found: Description, path: string, value: Value, isOrdered: boolean): void {
  if (isMapping(value)) {
    for (const [name, part] of value.entries) addValue(found, path + STEP + name, part, isOrdered);
  } else if (isSequence(value)) {
    for (const [at, item] of value.items.entries())
      addValue(found, isOrdered ? path + STEP + at : path, item, isOrdered);
  } else if (value.kind === "unknown") {
    const awaited = awaitedValueOf(value);
    if (awaited) found.awaited.push({ ...awaited, path });
  } else {
    const text = toText(value);
    if (text) found.leaves.push(leafAt(path, normalized(text)));
  }
}

/** Only a collection of plain values has a size that the code and the state agree on. */
function sizeOf(value: Value): number | undefined {
  if (!isCollection(value)) return undefined;
  const members = membersOf(value).map(toText);
  if (members.includes(undefined)) return undefined;
  return isSequence(value) ? new Set(members).size : members.length;
}

function addAttribute(found: Description, type: string, name: string, value: Value): void {
  // A provider may fill in a nested block that the code leaves out.
  if (isUnset(value) && !isSequence(value)) found.unset.push(name);
  if (isUnset(value) && type !== BUILT_IN) return;
  const size = sizeOf(value);
  if (size !== undefined) found.leaves.push(leafAt(`${name}${STEP}${STEP}size`, String(size)));
  addValue(found, name, value, type === BUILT_IN);
}

function emptyDescription(type: string): Description {
  return { leaves: [leafAt("", type)], unset: [], awaited: [] };
}

export function leavesOf({ address, attributes }: StoredObject): Set<string> {
  const type = resourceTypeAt(address);
  const found = emptyDescription(type);
  for (const [name, value] of isMapping(attributes) ? attributes.entries : []) addAttribute(found, type, name, value);
  return new Set(found.leaves);
}

/** The plan's values have the provider's defaults and spelling. The code fills in what the plan does not know. */
export function describe(address: Address, planned: Value | undefined, code: Configuration | undefined): Description {
  const type = resourceTypeAt(address);
  const found = emptyDescription(type);
  const written = code?.argumentsAt(address);
  const plan = planned && isMapping(planned) ? planned.entries : new Map<string, Value>();
  const isIgnored = (name: string): boolean => written !== undefined && ignoresChanges(written.block, name);
  for (const [name, value] of plan) if (!isIgnored(name)) addAttribute(found, type, name, value);

  const defaults = written && type === BUILT_IN ? BUILT_IN_ARGUMENTS.map((name) => [name, NULL] as const) : [];
  for (const [name, value] of new Map([...defaults, ...(written?.values ?? [])])) {
    const isPlanned = plan.has(name) && !firstUnknown(plan.get(name) as Value);
    // An argument that is null may be one that the provider computes.
    const isOpen = type !== BUILT_IN && isUnset(value);
    if (!isPlanned && !isOpen && !isIgnored(name)) addAttribute(found, type, name, value);
  }
  return { ...found, leaves: [...new Set(found.leaves)] };
}
