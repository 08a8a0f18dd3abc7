import path from "node:path";
import type { Value } from "../../evaluate/value.ts";
import type { State } from "../state/state.ts";

/** A `--var-file` (absolute) or a `--var`. Later ones win. */
export type VariableFlag = { file: string } | { name: string; text: string };

/** A root module with one set of inputs. It is plain data, so that it also applies to the code of another commit. */
export interface Deployment {
  /** The root's folder. */
  dir: string;
  /** The `terragrunt.hcl` of the unit that runs the root and gives its inputs. */
  unit?: string;
  /** What is passed on top of the environment and the var files that load by themselves. */
  flags: readonly VariableFlag[];
  /** The configuration file that lists the deployment, if any. */
  declaredIn?: string;
  /** Unknown when not set. */
  workspace?: string;
  state?: State;
  /** Values from the environment and from ignored files are known too. Whoever sets this must not write them. */
  readsPrivateValues?: boolean;
  /** What a reference to the resource instance at an address gives. Without it, a resource's values are unknown. */
  resourceValue?: (address: string) => Value;
  /** The root has no deployments but those in sight, so that its moves need no guard. */
  isCertain?: boolean;
  /** All of the root's states are known, but not its inputs: `isCertain` holds only for keys that the state bears out. */
  hasUnconfirmedInputs?: boolean;
  /** Only a plan with no changes confirms the inputs. It says nothing of an input that reaches no planned argument. */
  isConfirmedByPlan?: boolean;
  /** Set for a published module, whose variables are unknown whatever the flags and the environment say. */
  whyPublished?: string;
  /** `state` is final, as after a real plan: no state from `--state` or from disk is matched to this deployment. */
  hasFinalState?: boolean;
  /** Set on the deployment that stands for every other workspace that the code names: the workspaces left out. */
  exceptWorkspaces?: readonly string[];
  /** For the workspace and each value that it decides: the value assumed, or the strings ruled out. */
  assumptions?: ReadonlyMap<string, string | boolean | readonly string[]>;
}

/** What the user said about deployments. Paths are absolute, with their links resolved. */
export interface Inputs {
  /** The files and folders that were named. Flags are meant for the roots among them. */
  paths: readonly string[];
  flags: readonly VariableFlag[];
  workspaces: readonly string[];
  /** Each is matched to a deployment: of the root in `dir`, if that is set. */
  states: readonly { state: State; dir?: string }[];
  /** Deployments from the configuration file or from real plans. They replace those that would be found for their roots. */
  declared: readonly Deployment[];
  env: Readonly<Record<string, string | undefined>>;
}

export const WORKSPACE = "terraform.workspace";

/** What tells a deployment from its root's others, such as "envs/dev.tfvars, workspace blue". */
export function describeInputs(deployment: Deployment, relative: (file: string) => string): string[] {
  const assumed = [...(deployment.assumptions ?? [])].map(([id, value]) => {
    const subject = id === WORKSPACE ? "workspace" : id;
    return typeof value === "object" ? `any other ${subject}` : `${subject} ${value}`;
  });
  return [
    ...deployment.flags.flatMap((flag) => ("file" in flag ? [relative(flag.file)] : [])),
    ...(deployment.workspace === undefined ? [] : [`workspace ${deployment.workspace}`]),
    ...assumed,
  ];
}

/** The folder in which a deployment is planned: its root's, or its Terragrunt unit's. */
export function workingDirOf({ dir, unit }: Deployment): string {
  return unit === undefined ? dir : path.dirname(unit);
}

/** The flags among Terraform's arguments, as in `["-var", "a=b", "-var-file=c"]`. */
export function variableFlagsIn(words: readonly string[], resolve: (file: string) => string): VariableFlag[] {
  return words.flatMap((word, at): VariableFlag[] => {
    const [, option, value = words[at + 1] ?? ""] = /^--?(var|var-file)(?:=(.*))?$/s.exec(word) ?? [];
    const [, name, text = ""] = /^([^=]+)=(.*)$/s.exec(value) ?? [];
    if (option === "var-file") return [{ file: resolve(value) }];
    return option && name ? [{ name, text }] : [];
  });
}

export function varFilesPassed({ flags }: Pick<Deployment, "flags">): string[] {
  return flags.flatMap((flag) => ("file" in flag ? flag.file : []));
}

/** `-var-file=prod.tfvars` or `-var=size=2`, as Terraform takes it. */
export function flagArgument(flag: VariableFlag): string {
  return "file" in flag ? `-var-file=${flag.file}` : `-var=${flag.name}=${flag.text}`;
}
