import type { Value } from "../evaluate/value.ts";

export type InstanceKey = string | number | undefined;

export interface StateInstance {
  readonly key: InstanceKey;
  /** An object, with what Terraform knows to be sensitive marked. */
  readonly attributes: Value;
}

/** What exists, from a state file or from `terraform show -json` of a state or a plan. */
export interface State {
  /** The file that it came from, or "standard input". */
  readonly origin: string;
  /** The root's variables, which only a plan records. */
  readonly variables?: ReadonlyMap<string, Value>;
  /** Every resource and data source. `module` is "" or a prefix such as `module.a["x"].module.b.`. */
  readonly resources: readonly { module: string; address: string }[];
  /** The current instances of `aws_subnet.a` or `data.aws_ami.a` in one module instance. */
  instances(module: string, address: string): readonly StateInstance[];
}
