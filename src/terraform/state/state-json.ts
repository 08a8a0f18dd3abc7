import { SourceError } from "../../hcl/source-error.ts";
import { type Address, parseAddress } from "../address/address.ts";

export const MAX_STATE_BYTES = 256 * 1024 * 1024;

export type JsonObject = Record<string, unknown>;

export function isObject(json: unknown): json is JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

export function checkStateSize(size: number, origin: string): void {
  if (size > MAX_STATE_BYTES) throw new SourceError(origin, `larger than the limit of ${MAX_STATE_BYTES >> 20} MiB`);
}

function damaged(origin: string): SourceError {
  return new SourceError(origin, "damaged: it is not laid out as Terraform writes it; export it again");
}

/** The objects in an array, which Terraform leaves out when it is empty. */
export function objectsIn(json: unknown, origin: string): JsonObject[] {
  const items = json ?? [];
  if (!Array.isArray(items) || !items.every(isObject)) throw damaged(origin);
  return items;
}

export function textIn(json: unknown, origin: string): string {
  if (typeof json !== "string") throw damaged(origin);
  return json;
}

export function addressIn(json: unknown, origin: string): Address {
  const address = parseAddress(textIn(json, origin));
  if (!address) throw damaged(origin);
  return address;
}

/** The fields of an object, which Terraform leaves out when it is empty. */
export function fieldsOf(json: unknown): JsonObject {
  return isObject(json) ? json : {};
}

/** What is wrong with bytes that are not JSON. The parser's own message would quote them. */
function diagnose(bytes: Buffer, command: string): string {
  const start = bytes.toString("utf8", 0, 4096).trim();
  if (start === "") return `empty; check that \`${command}\` succeeded`;
  if (start.startsWith("PK\x03\x04")) return "a binary plan; pass the output of `terraform show -json PLAN` instead";
  if (bytes[0] !== 0xff && /[\0\ufffd]/.test(start)) return "not UTF-8 text; save it as UTF-8";
  if (start.startsWith('{"@level"')) {
    return "the log of `terraform plan -json`; save the plan with -out and pass the output of `terraform show -json PLAN`";
  }
  return `${start.startsWith("{") ? "cut short or damaged" : "not JSON"}; write it again with \`${command}\``;
}

/** The top-level object of a state or a plan. `command` is the one that writes what is wanted. */
export function parseDocument(bytes: Buffer, origin: string, command: string): JsonObject {
  checkStateSize(bytes.length, origin);
  let json: unknown;
  try {
    // Windows PowerShell's `>` writes UTF-16, whose byte order mark starts with a byte that UTF-8 never has.
    json = JSON.parse(new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new SourceError(origin, diagnose(bytes, command));
  }
  const document = fieldsOf(json);
  if ("encrypted_data" in document) {
    throw new SourceError(origin, "encrypted by OpenTofu; pass the output of `tofu show -json` instead");
  }
  if (typeof document.format_version === "string" && !/^[01]\./.test(document.format_version)) {
    throw new SourceError(origin, "in a newer JSON format than tfmod knows; upgrade tfmod");
  }
  return document;
}

export function isPlan(document: JsonObject): boolean {
  return "format_version" in document && ("planned_values" in document || "errored" in document);
}
