import { toText } from "../../evaluate/convert.ts";
import { isMapping, isSequence, type Unknown, type Value } from "../../evaluate/value.ts";
import type { Block } from "../../hcl/syntax.ts";
import { type VariableFlag, variableFlagsIn } from "../config/inputs.ts";
import { blocksIn, type TerragruntConfig, unseen } from "./config.ts";

const UNREAD = unseen("extra_arguments", "tfmod cannot tell which variables they pass");

/** What the `extra_arguments` of a unit pass to a plan. */
export interface ExtraArguments {
  /** Weakest first. An unknown one could set any variable. */
  flags: (VariableFlag | Unknown)[];
  env: Map<string, Value>;
}

function itemsOf(value: Value | undefined): (string | undefined)[] {
  if (!value || value.kind === "null") return [];
  return isSequence(value) ? value.items.map(toText) : [undefined];
}

/** `resolve` finds a relative path where Terraform runs: among the unit's files, or else the module's. */
export function extraArgumentsOf(unit: TerragruntConfig, resolve: (file: string) => string): ExtraArguments {
  // A block replaces an included one of the same name, in its place.
  const blocks = new Map<string | undefined, [TerragruntConfig, Block]>();
  for (const [layer, terraform] of blocksIn(unit.layers.toReversed(), "terraform")) {
    for (const block of terraform.blocks)
      if (block.type === "extra_arguments") blocks.set(block.labels[0], [layer, block]);
  }
  const found: ExtraArguments = { flags: unit.layers.includes(undefined) ? [UNREAD] : [], env: new Map() };
  for (const [config, block] of blocks.values()) {
    const list = (name: string): (string | undefined)[] => itemsOf(config.argument(block, name));
    if (!list("commands").some((command) => command === undefined || command === "plan" || command === "apply"))
      continue;
    const words = list("arguments");
    const files = [...list("required_var_files"), ...list("optional_var_files")];
    found.flags.push(
      ...(words.every((word) => word !== undefined) ? variableFlagsIn(words, resolve) : [UNREAD]),
      ...files.map((file) => (file === undefined ? UNREAD : { file: resolve(file) })),
    );
    const env = config.argument(block, "env_vars");
    if (env && isMapping(env)) for (const [name, value] of env.entries) found.env.set(name, value);
  }
  return found;
}
