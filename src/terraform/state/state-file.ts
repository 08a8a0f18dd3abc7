import fs from "node:fs";
import { fromJson } from "../../evaluate/json.ts";
import { markSensitive, type Value } from "../../evaluate/value.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { type Address, type InstanceKey, prefixText } from "../address/address.ts";
import {
  addressIn,
  checkStateSize,
  fieldsOf,
  isPlan,
  type JsonObject,
  objectsIn,
  parseDocument,
  textIn,
} from "./state-json.ts";
import { shownAttributes, storedAttributes } from "./state-values.ts";
import type { State, StateIdentity, StateInstance } from "./state.ts";

/** Most instances are never looked at, so their attributes are converted on first use. */
class LazyInstance implements StateInstance {
  readonly key: InstanceKey;
  private converted?: Value;

  constructor(
    key: unknown,
    private readonly convert: () => Value,
  ) {
    this.key = typeof key === "string" || typeof key === "number" ? key : undefined;
  }

  get attributes(): Value {
    return (this.converted ??= this.convert());
  }
}

class IndexedState implements State {
  readonly resources: { module: Address; address: string }[] = [];
  outputs?: ReadonlyMap<string, Value>;
  private readonly byAddress = new Map<string, StateInstance[]>();
  private readonly modules = new Map<unknown, [Address, prefix: string]>([[undefined, [[], ""]]]);

  constructor(
    readonly origin: string,
    readonly variables?: ReadonlyMap<string, Value>,
    readonly identity?: StateIdentity,
  ) {}

  instances(module: string, address: string): readonly StateInstance[] {
    return this.byAddress.get(module + address) ?? [];
  }

  private addOutputs(outputs: unknown): void {
    const read = ({ value, sensitive }: JsonObject): Value =>
      sensitive ? markSensitive(fromJson(value)) : fromJson(value);
    this.outputs = new Map(Object.entries(fieldsOf(outputs)).map(([name, output]) => [name, read(fieldsOf(output))]));
  }

  addStored({ resources, outputs }: JsonObject): this {
    this.addOutputs(outputs);
    for (const resource of objectsIn(resources, this.origin)) {
      for (const instance of objectsIn(resource.instances, this.origin)) {
        const attributes = (): Value => storedAttributes(instance, String(resource.type));
        if (!instance.deposed) this.add(resource.module, resource, new LazyInstance(instance.index_key, attributes));
      }
    }
    return this;
  }

  addShown(values: unknown): this {
    this.addOutputs(fieldsOf(values).outputs);
    const modules = [fieldsOf(fieldsOf(values).root_module)];
    for (const module of modules) {
      for (const instance of objectsIn(module.resources, this.origin)) {
        const attributes = (): Value => shownAttributes(instance, String(instance.type));
        if (!instance.deposed_key) this.add(module.address, instance, new LazyInstance(instance.index, attributes));
      }
      for (const child of objectsIn(module.child_modules, this.origin)) modules.push(child);
    }
    return this;
  }

  private add(moduleAddress: unknown, { mode, type, name }: JsonObject, instance: StateInstance): void {
    // Terraform escapes more characters in a key than tfmod does, so the prefix is spelled again.
    const [module, prefix] = this.modules.getOrInsertComputed(moduleAddress, (): [Address, string] => {
      const steps = addressIn(moduleAddress, this.origin);
      return [steps, prefixText(steps)];
    });
    const address = `${mode === "managed" ? "" : `${textIn(mode, this.origin)}.`}${textIn(type, this.origin)}.${textIn(name, this.origin)}`;
    if (!this.byAddress.has(prefix + address)) this.resources.push({ module, address });
    this.byAddress.getOrInsert(prefix + address, []).push(instance);
  }
}

function variablesOf(plan: JsonObject): Map<string, Value> {
  const declared = fieldsOf(fieldsOf(fieldsOf(plan.configuration).root_module).variables);
  const given = Object.entries(fieldsOf(plan.variables)).filter(([, variable]) => "value" in fieldsOf(variable));
  return new Map(
    given.map(([name, variable]) => {
      const value = fromJson(fieldsOf(variable).value);
      return [name, fieldsOf(declared[name]).sensitive === true ? markSensitive(value) : value];
    }),
  );
}

/** What a plan started from. Terraform has already given its instances the addresses that pending moves lead to. */
export function stateOfPlan(plan: JsonObject, origin: string): State {
  return new IndexedState(origin, variablesOf(plan)).addShown(fieldsOf(plan.prior_state).values);
}

/** Reads a state file, or `terraform show -json` of a state or a plan. */
export function parseState(bytes: Buffer, origin: string): State {
  const document = parseDocument(bytes, origin, "terraform state pull");
  if (isPlan(document)) return stateOfPlan(document, origin);
  const isShown = "values" in document || Object.keys(document).every((key) => key.endsWith("_version"));
  if ("format_version" in document && isShown) return new IndexedState(origin).addShown(document.values);
  if (document.version === 4) return new IndexedState(origin, undefined, identityOf(document)).addStored(document);
  throw new SourceError(origin, whyUnusable(document));
}

function identityOf({ lineage, serial }: JsonObject): StateIdentity | undefined {
  return typeof lineage === "string" && lineage !== "" && typeof serial === "number" ? { lineage, serial } : undefined;
}

function whyUnusable(document: JsonObject): string {
  const advice = "pass the output of `terraform state pull`";
  if (typeof document.version !== "number") return `neither a state nor a plan; ${advice}`;
  if ("backend" in document) return `this only records the backend's settings; ${advice}`;
  if (!("serial" in document)) return `neither a state nor a plan; ${advice}`;
  if (document.version > 4) return "in a newer state format than tfmod knows; upgrade tfmod";
  return "a state from Terraform 0.11 or older; apply once with a newer Terraform to upgrade it";
}

/**
 * The state in a file that the local backend keeps. Nothing if OpenTofu has encrypted the file, or if it is empty, as
 * it is once state has moved to another backend.
 */
export function readLocalState(file: string): State | undefined {
  let bytes: Buffer;
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile() || stats.size === 0) return undefined;
    checkStateSize(stats.size, file);
    bytes = fs.readFileSync(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error instanceof SourceError ? error : new SourceError(file, `cannot be read: ${message}`);
  }
  return /^\s*\{[^[]*"encrypted_data"\s*:/.test(bytes.toString("latin1", 0, 65_536))
    ? undefined
    : parseState(bytes, file);
}
