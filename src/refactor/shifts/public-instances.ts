import { toText } from "../../evaluate/convert.ts";
import { isSequence, type Mapping, NULL, object, type Value, withMarksOf } from "../../evaluate/value.ts";
import type { AddressStep } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { isCallOf, type PublicModule } from "../../terraform/graph/public-modules.ts";
import { lookedUp } from "./traces.ts";

/** A resource that a public module counts over an input. `$1` is the input's prefix. */
interface CountedResource {
  module: PublicModule;
  input: RegExp;
  resource: string;
  /** The input that each argument is looked up in. */
  lookups: Record<string, string>;
  /** An input that must be true for the resource to exist. */
  needs?: string;
}

const COUNTED_RESOURCES: CountedResource[] = [
  {
    module: "vpc",
    input: /^(public|private|database|elasticache|redshift|intra|outpost)_subnets$/,
    resource: "aws_subnet.$1",
    lookups: {
      availability_zone: "azs",
      cidr_block: "$&",
      ipv6_cidr_block: "$1_subnet_ipv6_prefixes",
      tags: "$1_subnet_names",
    },
  },
  {
    module: "vpc",
    input: /^secondary_cidr_blocks$/,
    resource: "aws_vpc_ipv4_cidr_block_association.this",
    lookups: { cidr_block: "$&" },
  },
  {
    module: "vpc",
    input: /^(\w+)_(inbound|outbound)_acl_rules$/,
    resource: "aws_network_acl_rule.$1_$2",
    lookups: { rule: "$&" },
    needs: "$1_dedicated_network_acl",
  },
  {
    module: "securityGroup",
    input: /^(computed_)?(in|e)gress_(rules|with_\w+)$/,
    resource: "aws_security_group_rule.$&",
    lookups: { rule: "$&" },
  },
];

/** `element(list, position)` */
function elementOf(list: Value, position: number): Value {
  if (!isSequence(list) || list.items.length === 0) return NULL;
  const at = position % list.items.length;
  return lookedUp(withMarksOf(list.items[at] as Value, list), list, at);
}

export function callsKnownModule(call: Declaration): boolean {
  return COUNTED_RESOURCES.some(({ module }) => isCallOf(call, module));
}

/** The instances that a public module makes of its list inputs, which is known without its code. */
export function instancesInside(call: Declaration, inputs: Mapping): { step: AddressStep; values: Mapping }[] {
  const given = (name: string): Value => inputs.entries.get(name) ?? NULL;
  if (["create", "create_vpc"].some((name) => toText(given(name)) === "false")) return [];
  return COUNTED_RESOURCES.filter(({ module }) => isCallOf(call, module)).flatMap((counted) =>
    [...inputs.entries].flatMap(([name, list]) => {
      const named = (template: string): string => name.replace(counted.input, template);
      if (!counted.input.test(name) || !isSequence(list)) return [];
      if (counted.needs && toText(given(named(counted.needs))) !== "true") return [];
      const lookups = Object.entries(counted.lookups);
      return list.items.map((_, key) => ({
        step: { block: named(counted.resource), key },
        values: object(lookups.map(([argument, input]) => [argument, elementOf(given(named(input)), key)])),
      }));
    }),
  );
}
