import path from "node:path";
import { runAsync } from "./toolchain.ts";
import { scratch } from "./tree.ts";

export interface Inputs {
  /** Relative to the root module. */
  varFile?: string;
  workspace?: string;
  vars?: Record<string, string>;
  env?: Record<string, string>;
}

interface Change {
  actions: string[];
  after?: unknown;
  after_unknown?: unknown;
}

/** The parts of `show -json` that tests read. */
export interface Plan {
  resource_changes?: { address: string; previous_address?: string; mode: string; type: string; change: Change }[];
  output_changes?: Record<string, Change>;
}

/** The start or the end of one step of an apply, such as `delete aws_subnet.a["x"]`. */
export interface Event {
  phase: "start" | "complete";
  step: string;
}

/** One deployment, run by the real `terraform` or `tofu`. Its state and plans stay outside `dir`. Failures throw. */
export class Terraform {
  private readonly home = scratch();
  readonly statePath = path.join(this.home, "terraform.tfstate");

  constructor(
    readonly tool: string,
    readonly dir: string,
    private readonly inputs: Inputs = {},
  ) {}

  async init() {
    await this.run(["init"]);
  }

  /** Takes further flags, such as `-destroy` or `-refresh-only`. */
  async apply(...flags: string[]): Promise<Event[]> {
    const log = await this.run(["apply", "-auto-approve", "-json", ...this.flags(this.statePath), ...flags]);
    return log
      .split("\n")
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type === "apply_start" || type === "apply_complete")
      .map(({ type, hook }) => ({ phase: type.replace("apply_", ""), step: `${hook.action} ${hook.resource.addr}` }));
  }

  async plan({ fromEmptyState = false } = {}): Promise<Plan> {
    const file = path.join(this.home, "plan");
    const state = fromEmptyState ? path.join(this.home, "empty.tfstate") : this.statePath;
    await this.run(["plan", `-out=${file}`, ...this.flags(state)]);
    return JSON.parse(await this.run(["show", "-json", file]));
  }

  /** Runs any subcommand, and gives its stdout. */
  async run([command, ...args]: string[]) {
    const { workspace = "default", env } = this.inputs;
    const { status, stdout, stderr } = await runAsync(this.tool, [command!, "-no-color", ...args], {
      cwd: this.dir,
      env: { ...env, TF_DATA_DIR: path.join(this.home, "data"), TF_WORKSPACE: command === "init" ? "" : workspace },
    });
    if (status === 0) return stdout;
    const errors = stdout.split("\n").filter((line) => line.includes('"@level":"error"'));
    throw new Error(`${this.tool} ${command} failed in ${this.dir}:\n${stderr}${errors.join("\n")}`);
  }

  private flags(state: string) {
    const { varFile, vars = {} } = this.inputs;
    return [
      `-state=${state}`,
      ...(varFile ? [`-var-file=${varFile}`] : []),
      ...Object.entries(vars).map(([name, value]) => `-var=${name}=${value}`),
    ];
  }
}

/** Leaves out tfmod's guard. */
function managedIn({ resource_changes = [] }: Plan) {
  return resource_changes.filter(
    ({ mode, address }) => mode === "managed" && !address.includes("terraform_data.tfmod_guard"),
  );
}

/** Matches the error of a plan that the guard stopped. */
export const STOPPED_BY_GUARD = /postcondition failed[^]*tfmod\s+moves|precondition failed[^]*tfmod\s+renamed/;

/** What a plan does besides moving and reading, sorted: `create ADDRESS`, `update ...`, `delete ...`, `replace ...`. */
export function actionsOf(plan: Plan) {
  return managedIn(plan)
    .filter(({ change }) => change.actions[0] !== "no-op")
    .map(({ address, change: { actions } }) => `${actions.length > 1 ? "replace" : actions[0]} ${address}`)
    .sort();
}

export function changedOutputs({ output_changes = {} }: Plan) {
  return Object.keys(output_changes).filter((name) => output_changes[name]!.actions[0] !== "no-op");
}

/** The type and the known values of each object that a plan leaves, sorted, so that addresses do not count. */
export function plannedObjects(plan: Plan) {
  return managedIn(plan)
    .map(({ type, change }) => `${type} ${JSON.stringify(change.after)}`)
    .sort();
}

/** Throws unless every step that starts with `first` was complete before any that starts with `then` began. */
export function assertOrder(events: Event[], [first, then]: [string, string]) {
  const lastEnd = events.findLastIndex(({ phase, step }) => phase === "complete" && step.startsWith(first));
  const firstStart = events.findIndex(({ phase, step }) => phase === "start" && step.startsWith(then));
  if (lastEnd >= 0 && lastEnd < firstStart) return;
  const log = events.map(({ phase, step }) => `  ${phase} ${step}`).join("\n");
  throw new Error(`"${first}" did not complete before "${then}" started:\n${log}`);
}

/** The files below a folder that `fmt -check` rejects. */
export async function unformatted(tool: string, folder: string) {
  const { status, stdout, stderr } = await runAsync(tool, ["fmt", "-check", "-recursive"], { cwd: folder });
  if (status !== 0 && status !== 3) throw new Error(`${tool} fmt failed in ${folder}:\n${stderr}`);
  return stdout.split("\n").filter(Boolean);
}
