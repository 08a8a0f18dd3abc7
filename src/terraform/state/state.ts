import type { Value } from "../../evaluate/value.ts";
import type { Address, InstanceKey } from "../address/address.ts";

export interface StateInstance {
  readonly key: InstanceKey;
  /** An object, with what Terraform knows to be sensitive marked. */
  readonly attributes: Value;
}

/** Which state this is, and how often it has been written. */
export interface StateIdentity {
  readonly lineage: string;
  readonly serial: number;
}

/** What exists, from a state file or from `terraform show -json` of a state or a plan. */
export interface State {
  /** The file that it came from, or "standard input". */
  readonly origin: string;
  /** Only a state file has one. */
  readonly identity?: StateIdentity;
  /** The root's variables, which only a plan records. */
  readonly variables?: ReadonlyMap<string, Value>;
  /** The root's outputs, for a Terragrunt unit that depends on this one. */
  readonly outputs?: ReadonlyMap<string, Value>;
  /** Every resource and data source, with the module instance that holds it. */
  readonly resources: readonly { module: Address; address: string }[];
  /** The current instances of `aws_subnet.a` or `data.aws_ami.a` in the module instance with this `prefixText`. */
  instances(module: string, address: string): readonly StateInstance[];
}
