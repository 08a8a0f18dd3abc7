import { isDeepStrictEqual } from "node:util";
import { SourceError } from "../hcl/source-error.ts";
import { isGuardAt } from "../refactor/moves/guard.ts";
import { blockPath, parseAddress } from "../terraform/address/address.ts";
import {
  addressIn,
  fieldsOf,
  isPlan,
  type JsonObject,
  objectsIn,
  parseDocument,
  textIn,
} from "../terraform/state/state-json.ts";

/** Stands where a planned value is known only after apply. */
export const UNKNOWN = Symbol("unknown");

/** What a plan does to one instance of a managed resource. */
export interface Change {
  /** Where the instance is after the plan's moves. */
  address: string;
  /** Where the state has it. */
  origin: string;
  /** The address without any keys, which the instances of one block share. */
  block: string;
  type: string;
  /** `no-op`, `create`, `update`, `replace`, `delete` or `forget`. */
  action: string;
  isImport: boolean;
  before: JsonObject;
  after: JsonObject;
}

interface OutputChange {
  action: string;
  after: unknown;
}

export interface Plan {
  changes: Change[];
  /** The entries of tfmod's guards, which stand for nothing outside the state. `changes` leaves them out. */
  guards: Change[];
  outputs: Map<string, OutputChange>;
  /** The addresses of the provider actions that it would run. */
  invocations: string[];
  /** The names of the arguments that the code sets, by block. Terraform leaves out `dynamic` blocks. */
  written: Map<string, string[]>;
  /** Why it does not show all that an apply would do, as a clause. */
  flaw: string | undefined;
}

/** Plans are read and compared by recursion. */
const MAX_DEPTH = 500;

function isDeeperThan(depth: number, json: unknown): boolean {
  if (typeof json !== "object" || json === null) return false;
  return depth === 0 || Object.values(json).some((part) => isDeeperThan(depth - 1, part));
}

export function parsePlanDocument(bytes: Buffer, origin: string): JsonObject {
  const document = parseDocument(bytes, origin, "terraform show -json PLAN");
  if (isDeeperThan(MAX_DEPTH, document)) throw new SourceError(origin, `nested deeper than the limit of ${MAX_DEPTH}`);
  if (isPlan(document)) return document;
  throw new SourceError(origin, "not a plan; save one with -out and pass the output of `terraform show -json PLAN`");
}

/** A planned value, with `UNKNOWN` wherever its `after_unknown` says so. */
function withUnknowns(value: unknown, unknowns: unknown): unknown {
  if (unknowns === true) return UNKNOWN;
  if (typeof value !== "object" || value === null || typeof unknowns !== "object" || unknowns === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => withUnknowns(item, (unknowns as unknown[])[index]));
  const [known, marks] = [fieldsOf(value), fieldsOf(unknowns)];
  const names = Object.keys({ ...known, ...marks }).sort();
  return Object.fromEntries(names.map((name) => [name, withUnknowns(known[name], marks[name])]));
}

function actionOf({ actions }: JsonObject, origin: string): string {
  const [first, second] = Array.isArray(actions) ? (actions as unknown[]) : [];
  return second === undefined ? textIn(first, origin) : "replace";
}

function changeOf(entry: JsonObject, origin: string): Change {
  const change = fieldsOf(entry.change);
  const address = textIn(entry.address, origin);
  const suffix = entry.deposed ? ` (deposed ${textIn(entry.deposed, origin)})` : "";
  return {
    address: address + suffix,
    origin: textIn(entry.previous_address ?? address, origin) + suffix,
    block: blockPath(addressIn(address, origin)),
    type: textIn(entry.type, origin),
    action: actionOf(change, origin),
    isImport: Boolean(change.importing),
    before: fieldsOf(change.before),
    after: fieldsOf(withUnknowns(change.after, change.after_unknown)),
  };
}

function writtenArguments(module: unknown, origin: string, prefix = ""): [string, string[]][] {
  const { resources, module_calls: calls } = fieldsOf(module);
  return [
    ...objectsIn(resources, origin).map(({ address, expressions }): [string, string[]] => [
      prefix + textIn(address, origin),
      Object.keys(fieldsOf(expressions)),
    ]),
    ...Object.entries(fieldsOf(calls)).flatMap(([name, call]) =>
      writtenArguments(fieldsOf(call).module, origin, `${prefix}module.${name}.`),
    ),
  ];
}

function existingAddresses(module: unknown, origin: string): string[] {
  const { resources, child_modules: children } = fieldsOf(module);
  return [
    ...objectsIn(resources, origin)
      .filter(({ mode, deposed_key: deposed }) => mode === "managed" && !deposed)
      .map(({ address }) => textIn(address, origin)),
    ...objectsIn(children, origin).flatMap((child) => existingAddresses(child, origin)),
  ];
}

function flawOf(document: JsonObject, changes: Change[], origin: string): string | undefined {
  if (document.errored) return "Terraform stopped with an error while making it";
  if (objectsIn(document.deferred_changes, origin).length > 0) return "it defers changes to a later plan";
  if (document.complete === false) return "it is partial, as with -target";
  // OpenTofu and older Terraform do not say that a plan is partial, but a whole one has an entry for all that exists.
  const covered = new Set(changes.flatMap((change) => [change.address, change.origin]));
  const missing = existingAddresses(fieldsOf(fieldsOf(document.prior_state).values).root_module, origin).find(
    (address) => !covered.has(address),
  );
  return missing && `it leaves out ${missing}, as with -target, -exclude or -refresh-only`;
}

function isOfGuard({ address, type }: Change): boolean {
  return type === "terraform_data" && isGuardAt(parseAddress(address) ?? []);
}

export function readPlan(document: JsonObject, origin: string): Plan {
  const all = objectsIn(document.resource_changes, origin)
    .filter(({ mode }) => mode === "managed")
    .map((entry) => changeOf(entry, origin));
  const outputs = Object.entries(fieldsOf(document.output_changes)).map(([name, json]): [string, OutputChange] => {
    const change = fieldsOf(json);
    return [name, { action: actionOf(change, origin), after: withUnknowns(change.after, change.after_unknown) }];
  });
  return {
    changes: all.filter((change) => !isOfGuard(change)),
    guards: all.filter(isOfGuard),
    outputs: new Map(outputs),
    invocations: objectsIn(document.action_invocations, origin).map(({ address }) => textIn(address, origin)),
    written: new Map(writtenArguments(fieldsOf(document.configuration).root_module, origin)),
    flaw: flawOf(document, all, origin),
  };
}

export function isPending({ action, isImport }: Change): boolean {
  return action !== "no-op" || isImport;
}

/** The top-level attributes in which two sets of values differ. Deeper names are map keys, which can be secret. */
export function differingAttributes(a: JsonObject, b: JsonObject): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => !isDeepStrictEqual(a[name] ?? null, b[name] ?? null));
}

/** Text that is equal for equal planned values. It is for look-ups only, as it may hold secrets. */
export function plannedFingerprint(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (part === UNKNOWN ? { "\0": "unknown" } : part));
}

/** "update (name, tags)". It never holds a value. */
export function describeAction(change: Change): string {
  const { action, isImport, before, after } = change;
  const verb = !isImport ? action : action === "no-op" ? "import" : `import and ${action}`;
  const names = action === "update" ? differingAttributes(before, after) : [];
  return names.length > 0 ? `${verb} (${names.join(", ")})` : verb;
}
