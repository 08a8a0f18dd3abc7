import fs from "node:fs";
import path from "node:path";
import { type Plan, Terraform } from "../harness/terraform.ts";
import { scratch, type Tree, writeTree } from "../harness/tree.ts";
import { block, file } from "./hcl.ts";
import { EMPTY_STATE } from "./values.ts";

interface StoredResource {
  module?: string;
  instances: { dependencies?: string[] }[];
}

/** One deployment's part of a state. */
export interface State {
  resources: StoredResource[];
  /** All its outputs, as one object. */
  output?: unknown;
}

/** One deployment. Starting Terraform costs more than planning one, so many are run as modules of one root. */
export interface Unit {
  tree: Tree;
  variables: Record<string, unknown>;
  workspace?: string;
  hasSecrets: boolean;
  state?: State;
}

type Work<Result> = (terraform: Terraform, names: string[]) => Promise<(Result | Error)[]>;

// Terraform's time grows faster than its input, above all in an apply, so larger runs would take longer for each unit.
const UNITS_PER_APPLY = 6;
const UNITS_PER_PLAN = 28;

const nameOf = (index: number) => `unit${index}`;

export function stateText(resources: StoredResource[], outputs = {}) {
  return JSON.stringify({
    version: 4,
    terraform_version: "1.4.0",
    serial: 1,
    lineage: "generated",
    outputs,
    resources,
  });
}

function readdressed(resources: StoredResource[], change: (address: string) => string): StoredResource[] {
  return resources.map(({ module, instances, ...rest }) => ({
    ...rest,
    module: change(module ? `${module}.` : "").slice(0, -1) || undefined,
    instances: instances.map((instance) => ({ ...instance, dependencies: instance.dependencies?.map(change) })),
  }));
}

/** Values arrive through a root variable, so that they are unknown to validation, as a real root's are. */
function rootOf(units: Unit[]): Tree {
  const tree: Tree = { ...EMPTY_STATE };
  const values: Record<string, unknown> = {};
  const blocks = units.flatMap(({ tree: files, variables, workspace, hasSecrets }, index) => {
    const name = nameOf(index);
    for (const [fileName, text] of Object.entries(files)) {
      // A run has one workspace, so a string stands in for each unit's. Validation knows either.
      tree[`${name}/${fileName}`] = text.replace(/(?<!error_message.*)terraform\.workspace/g, `"${workspace}"`);
    }
    values[name] = variables;
    const passed = Object.keys(variables).map((variable) => `${variable} = var.${name}.${variable}`);
    return [
      `variable "${name}" {}`,
      block(`module "${name}"`, [`source = "./${name}"`, ...passed]),
      block(`output "${name}"`, [`value = module.${name}`, `sensitive = ${hasSecrets}`]),
    ];
  });
  return { ...tree, "main.tf": file(blocks), "terraform.tfvars.json": JSON.stringify(values) };
}

async function runOnce<Result>(tool: string, units: Unit[], work: (terraform: Terraform) => Promise<Result[]>) {
  const dir = scratch();
  // Collecting garbage less often makes Terraform quicker.
  const terraform = new Terraform(tool, dir, { env: { GOGC: "300", GOMAXPROCS: "1" } });
  writeTree(dir, rootOf(units));
  const resources = units.flatMap(({ state }, index) =>
    readdressed(state?.resources ?? [], (address) => `module.${nameOf(index)}.${address}`),
  );
  const outputs = Object.fromEntries(units.map(({ state }, index) => [nameOf(index), state?.output]));
  fs.writeFileSync(terraform.statePath, stateText(resources, outputs));
  try {
    await terraform.run(["get"]);
    return await work(terraform);
  } finally {
    for (const folder of [dir, path.dirname(terraform.statePath)]) fs.rmSync(folder, { recursive: true });
  }
}

/** For each unit, the errors of a run that name it. */
function errorsByUnit({ message }: Error, names: string[]) {
  const messages = message.split(/^(?=Error: |\{"@level")/m);
  return names.map((name) => {
    const own = messages.filter((one) => new RegExp(`\\b${name}\\b`).test(one));
    return own.length > 0 ? new Error(own.join("")) : undefined;
  });
}

/** Gives each error to the unit that it names and runs the rest again. If it names none, the units are halved. */
async function runAll<Result>(tool: string, units: Unit[], work: Work<Result>): Promise<(Result | Error)[]> {
  if (units.length === 0) return [];
  const names = units.map((_, index) => nameOf(index));
  try {
    return await runOnce(tool, units, (terraform) => work(terraform, names));
  } catch (error) {
    if (units.length === 1) return [error as Error];
    const blamed = errorsByUnit(error as Error, names);
    if (!blamed.some(Boolean)) {
      const half = units.length >> 1;
      return [...(await runAll(tool, units.slice(0, half), work)), ...(await runAll(tool, units.slice(half), work))];
    }
    const others = units.filter((_, index) => !blamed[index]);
    const results = await runAll(tool, others, work);
    return blamed.map((own) => own ?? results.shift()!);
  }
}

async function inRuns<Result>(size: number, tool: string, units: Unit[], work: Work<Result>) {
  const results: (Result | Error)[] = [];
  for (let start = 0; start < units.length; start += size) {
    results.push(...(await runAll(tool, units.slice(start, start + size), work)));
  }
  return results;
}

export function applyAll(tool: string, units: Unit[]) {
  // An apply that starts from a state has little to build.
  const size = units.every(({ state }) => state) ? UNITS_PER_PLAN : UNITS_PER_APPLY;
  return inRuns<State>(size, tool, units, async (terraform, names) => {
    await terraform.apply();
    const { resources, outputs } = JSON.parse(fs.readFileSync(terraform.statePath, "utf8"));
    return names.map((name): State => {
      const prefix = `module.${name}.`;
      const own = resources.filter(({ module }: StoredResource) => `${module}.`.startsWith(prefix));
      return { resources: readdressed(own, (address) => address.slice(prefix.length)), output: outputs[name] };
    });
  });
}

/**
 * An error such as a failed postcondition stops only what depends on it, and Terraform saves the rest of the plan.
 * So the other units need not start over.
 */
async function planDespiteErrors(terraform: Terraform, names: string[]) {
  const saved = path.join(terraform.dir, "saved.tfplan");
  const failure = await terraform.run(["plan", `-out=${saved}`, `-state=${terraform.statePath}`]).then(
    () => undefined,
    (error: Error) => error,
  );
  if (failure && !fs.existsSync(saved)) throw failure;
  const plan: Plan = JSON.parse(await terraform.run(["show", "-json", saved]));
  const errors = failure ? errorsByUnit(failure, names) : [];
  // A unit's output waits for all that is in the unit.
  if (failure && names.some((name, index) => !errors[index] && !plan.output_changes?.[name])) throw failure;
  return { ...plan, errors };
}

/** Each unit's plan has the addresses that it would have as a root, and one output, `all`. */
export function planAll(tool: string, units: Unit[]) {
  return inRuns<Plan>(UNITS_PER_PLAN, tool, units, async (terraform, names) => {
    const { resource_changes = [], output_changes = {}, errors } = await planDespiteErrors(terraform, names);
    return names.map((name, index) => {
      if (errors[index]) return errors[index];
      const prefix = `module.${name}.`;
      const own = resource_changes.filter(({ address }) => address.startsWith(prefix));
      return {
        resource_changes: own.map((change) => ({
          ...change,
          address: change.address.slice(prefix.length),
          previous_address: change.previous_address?.slice(prefix.length),
        })),
        output_changes: { all: output_changes[name]! },
      };
    });
  });
}
