import { string, type Value } from "../value.ts";
import { decline, fixed, type FunctionTable } from "./define.ts";
import { readExactText } from "./files.ts";
import { library } from "./libraries.ts";
import { text } from "./readers.ts";

const DIGESTS = [
  ["md5", "md5", "hex"],
  ["sha1", "sha1", "hex"],
  ["sha256", "sha256", "hex"],
  ["sha512", "sha512", "hex"],
  ["base64sha256", "sha256", "base64"],
  ["base64sha512", "sha512", "base64"],
] as const;

const UUID_NAMESPACES = new Map([
  ["dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8"],
  ["url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8"],
  ["oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8"],
  ["x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8"],
]);

export const hashFunctions: FunctionTable = {
  ...Object.fromEntries(
    DIGESTS.flatMap(([name, algorithm, encoding]) => {
      const digest = (value: string): Value => string(hash(algorithm, value).toString(encoding));
      return [
        [name, fixed([text], digest)],
        [`file${name}`, fixed([text], (path, context) => digest(readExactText(path, context)), { direct: true })],
      ];
    }),
  ),
  uuidv5: fixed([text, text], uuidv5),
};

function hash(algorithm: string, data: string | Buffer): Buffer {
  return library("node:crypto").createHash(algorithm).update(data).digest();
}

function uuidv5(namespace: string, name: string): Value {
  const id = UUID_NAMESPACES.get(namespace) ?? namespace;
  if (!/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)) decline("the namespace is not a plain UUID");
  const bytes = hash("sha1", Buffer.concat([Buffer.from(id.replaceAll("-", ""), "hex"), Buffer.from(name)]));
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return string(bytes.toString("hex", 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"));
}
