import { string, type Value } from "../value.ts";
import { decline, fail, fixed, type FunctionTable, variadic } from "./define.ts";
import { library } from "./libraries.ts";
import { integer, stringList, text } from "./readers.ts";

interface Network {
  readonly bits: 32 | 128;
  readonly start: bigint;
  readonly prefix: number;
}

export const cidrFunctions: FunctionTable = {
  cidrhost: fixed([network, integer], cidrhost),
  cidrnetmask: fixed([network], cidrnetmask),
  cidrsubnet: fixed([network, integer, integer], cidrsubnet),
  cidrsubnets: variadic([network], integer, cidrsubnets),
};

function network(value: Value): Network {
  const [, address, length] = /^([\da-f.:]+)\/(\d+)$/i.exec(text(value)) ?? [];
  if (!address || !length) return fail("the text is not in CIDR notation");
  const bytes = address.includes(":") ? parseIpv6(address) : parseIpv4(address);
  const bits = bytes.length === 4 ? 32 : 128;
  const prefix = Number(length);
  if (prefix > bits) fail("the prefix is longer than the address");
  const whole = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return { bits, prefix, start: whole - (whole % blockSize(bits, prefix)) };
}

/** Terraform reads a leading zero as decimal, where IP libraries read it as octal. */
function parseIpv4(address: string): number[] {
  const bytes = address.split(".").map(Number);
  const valid = /^\d+\.\d+\.\d+\.\d+$/.test(address) && bytes.every((byte) => byte < 256);
  return valid ? bytes : fail("the address is not valid");
}

function parseIpv6(address: string): number[] {
  const { IPv6 } = library("ipaddr.js");
  const plain = !address.includes(".") && IPv6.isValid(address);
  return plain ? IPv6.parse(address).toByteArray() : decline("the address is not plain IPv6");
}

function blockSize(bits: number, prefix: number): bigint {
  return 1n << BigInt(bits - prefix);
}

function formatAddress(bits: number, address: bigint): string {
  const bytes = [...Buffer.from(address.toString(16).padStart(bits / 4, "0"), "hex")];
  if (bits === 32) return bytes.join(".");
  if (address >> 32n === 0xffffn) decline("Terraform writes this IPv6 address as IPv4");
  return new (library("ipaddr.js").IPv6)(bytes).toRFC5952String();
}

function cidrhost({ bits, start, prefix }: Network, host: number): Value {
  const size = blockSize(bits, prefix);
  const offset = host < 0 ? size + BigInt(host) : BigInt(host);
  if (offset < 0n || offset >= size) fail("the prefix has no host of this number");
  return string(formatAddress(bits, start + offset));
}

function cidrnetmask({ bits, prefix }: Network): Value {
  if (bits === 128) decline("Terraform's versions differ on the netmask of an IPv6 prefix");
  return string(formatAddress(bits, blockSize(bits, 0) - blockSize(bits, prefix)));
}

function cidrsubnet({ bits, start, prefix }: Network, newBits: number, index: number): Value {
  if (newBits < 0 || index < 0) decline("a number is negative");
  if (prefix + newBits > bits) fail("the new prefix is longer than the address");
  if (index >= 2 ** newBits) fail("the prefix has no subnet of this number");
  return string(
    `${formatAddress(bits, start + BigInt(index) * blockSize(bits, prefix + newBits))}/${prefix + newBits}`,
  );
}

function cidrsubnets({ bits, start, prefix }: Network, newBits: number[]): Value {
  if (start === 0n) decline("Terraform miscounts subnets from the address zero");
  let next = start;
  const subnets = newBits.map((extra) => {
    if (extra > 32) decline("Terraform's versions differ on more than 32 new bits");
    if (extra < 1 || prefix + extra > bits) fail("the number of new bits is out of range");
    const size = blockSize(bits, prefix + extra);
    const aligned = ((next + size - 1n) / size) * size;
    next = aligned + size;
    if (next > start + blockSize(bits, prefix)) fail("the subnets do not fit in the prefix");
    return `${formatAddress(bits, aligned)}/${prefix + extra}`;
  });
  return stringList(subnets);
}
