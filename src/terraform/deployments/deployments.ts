import path from "node:path";
import type { Declaration } from "../config/declaration.ts";
import { type Deployment, describeInputs, varFilesPassed, type VariableFlag } from "../config/inputs.ts";
import { ROOT_MODULE } from "../config/module-names.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { assignmentOf, isSecret } from "../instances/variables.ts";
import type { State } from "../state/state.ts";
import { movesHomeOf } from "../terragrunt/unit.ts";
import { moduleRunBy, rootAndUnitIn, unitsOf } from "../terragrunt/units.ts";
import { localStatesOf } from "./local-states.ts";
import { attachStates, rootOfState } from "./state-match.ts";
import { isAlsoRunDirectly, unitDeployments } from "./terragrunt.ts";
import { isEvidentRoot, isNamed, whyPublished } from "./usage.ts";
import {
  belongsToOtherModule,
  nearestModuleDir,
  overriddenSets,
  varFileCombinations,
  varFilesOf,
  variablesSetBy,
} from "./var-files.ts";

/** A state that the user gave, with its root if that is in this repository, and the unit if one was named. */
interface GivenState {
  state: State;
  dir: string | undefined;
  unit?: string;
}

function hasValue(variable: Declaration | undefined, deployment: Deployment): boolean {
  return !!variable && (!!variable.argument("default") || !!assignmentOf(variable, deployment));
}

/** Which modules are roots, and with which inputs each is deployed. */
export class Deployments {
  private readonly found = new Map<Module, Deployment[]>();
  private readonly foundWithoutStates = new Map<Module, Deployment[]>();
  private readonly roots = new Map<Module, boolean>();
  private namesRoot?: boolean;
  private stateRoots?: GivenState[];

  constructor(private readonly project: Project) {}

  /** Whether a module is deployed other than through its callers here. A published module counts. */
  isRoot(module: Module): boolean {
    return this.roots.getOrInsertComputed(
      module,
      () =>
        this.project.calls.callersOf(module).length === 0 ||
        whyPublished(module) !== undefined ||
        isEvidentRoot(module),
    );
  }

  /** A root's deployments, with the states that belong to them. */
  of(root: Module): Deployment[] {
    return this.found.getOrInsertComputed(root, () => {
      const found = this.withoutStates(root);
      if (found.some(({ hasFinalState }) => hasFinalState)) return found;
      const given = this.givenStates.filter(({ dir }) => dir === root.dir);
      const all = attachStates(this.project, found, given.length > 0 ? given : localStatesOf(root).states);
      if (given.length > 0 || unitsOf(root).length > 0 || !localStatesOf(root).isComplete) return all;
      return all.map((one) =>
        !one.isCertain && (one.state ?? one.exceptWorkspaces)
          ? { ...one, isCertain: true, hasUnconfirmedInputs: true }
          : one,
      );
    });
  }

  /** Whether any of a root's deployments has a state. Quicker than listing the deployments. */
  hasState(root: Module): boolean {
    const { declared } = this.project.options.inputs;
    if (whyPublished(root)) return false;
    return (
      this.givenStates.some(({ dir }) => dir === root.dir) ||
      declared.some(({ dir, state }) => dir === root.dir && state) ||
      localStatesOf(root).states.length > 0
    );
  }

  get givenStates(): GivenState[] {
    const { project } = this;
    this.stateRoots ??= project.options.inputs.states.map(({ state, dir }) => {
      if (dir === undefined) return { state, dir: rootOfState(project, state, (root) => this.withoutStates(root)) };
      return { state, ...rootAndUnitIn(project.module(dir)) };
    });
    return this.stateRoots;
  }

  /** "envs/prod", or "infra (dev.tfvars, workspace blue)". */
  describe(deployment: Deployment): string {
    const { dir } = movesHomeOf(this.project, deployment);
    const inputs = describeInputs(deployment, (file) => path.relative(dir, file)).join(", ");
    const { name } = this.project.module(dir);
    if (name === ".") return inputs || ROOT_MODULE;
    return inputs ? `${name} (${inputs})` : name;
  }

  private withoutStates(root: Module): Deployment[] {
    return this.foundWithoutStates.getOrInsertComputed(root, () => {
      const { inputs } = this.project.options;
      const published = whyPublished(root) ?? this.whyTakenAsPublished(root);
      if (published) return [{ dir: root.dir, flags: [], whyPublished: published, hasFinalState: true }];
      const declared = inputs.declared.filter(({ dir }) => dir === root.dir);
      const flags = this.flagsFor(root);
      const declaredUnits = new Set(declared.map(({ unit }) => unit));
      const units = unitDeployments(root).filter(({ unit }) => !declaredUnits.has(unit));
      if (declared.length > 0)
        return [...this.withCommandLine(root, declared, declaredUnits.has(undefined) ? flags : []), ...units];
      const direct = units.length > 0 && !isAlsoRunDirectly(root) ? [] : this.flagSets(root, flags);
      const deployments = [...direct.map((set) => ({ dir: root.dir, flags: set })), ...units];
      if (inputs.workspaces.length === 0 || !this.takesFlags(root)) return deployments;
      return deployments.flatMap((deployment) => [
        ...inputs.workspaces.map((workspace) => ({ ...deployment, workspace })),
        { ...deployment, exceptWorkspaces: inputs.workspaces },
      ]);
    });
  }

  /** `--defer-moves` is how a module is converted for release, and nothing need show that it has callers elsewhere. */
  private whyTakenAsPublished(root: Module): string | undefined {
    const { deferMoves, inputs } = this.project.options;
    if (!deferMoves || inputs.flags.length + inputs.states.length > 0 || isEvidentRoot(root)) return undefined;
    return "it is taken to be a published module, as nothing shows it to be a root";
  }

  /** Declared deployments, and those that the command line adds to them. */
  private withCommandLine(root: Module, declared: Deployment[], flags: VariableFlag[]): Deployment[] {
    const values = flags.filter((flag) => "name" in flag);
    const passes = ({ flags: own }: Deployment): boolean =>
      flags.every((flag) => !("file" in flag) || own.some((other) => "file" in other && other.file === flag.file));
    // A `--var` that replaces a value may be meant for another deployment than this one, listed or not.
    const isInDoubt = (one: Deployment): boolean =>
      !one.hasFinalState && values.some(({ name }) => hasValue(root.declaration(`var.${name}`), one));
    const all = declared.map((one) => ({
      ...one,
      flags: [...one.flags, ...values],
      isCertain: one.isCertain && !isInDoubt(one),
    }));
    const given: Deployment[] = all.some(passes) ? [] : [{ dir: root.dir, flags }];
    const workspaces = this.takesFlags(root) ? this.project.options.inputs.workspaces : [];
    const further = workspaces
      .filter((name) => !all.some(({ workspace }) => workspace === name))
      .flatMap((workspace) =>
        [...all.filter(passes), ...given].map((one) => ({
          ...one,
          workspace,
          state: undefined,
          exceptWorkspaces: undefined,
        })),
      );
    return [...all, ...given, ...further];
  }

  /** Whether flags are meant for a root: the paths name this root, or name no root at all. */
  takesFlags(root: Module): boolean {
    const { project } = this;
    if ([root, ...unitsOf(root)].some(({ dir }) => isNamed(project, dir))) return true;
    this.namesRoot ??= project.inventory.moduleFolders.some(
      (dir) => isNamed(project, dir) && this.isRoot(project.module(dir)),
    );
    return !this.namesRoot;
  }

  private flagsFor(root: Module): VariableFlag[] {
    const { flags, paths } = this.project.options.inputs;
    if (flags.length === 0 || !this.takesFlags(root)) return [];
    const isNamedItself = paths.some(
      (named) =>
        named === root.dir ||
        (path.dirname(named) === root.dir && this.project.files.list(root.dir).files.includes(path.basename(named))),
    );
    return flags.filter((flag) => {
      if (!("file" in flag)) return root.declaration(`var.${flag.name}`) !== undefined;
      const moduleDir = nearestModuleDir(this.project, flag.file);
      if (moduleDir === root.dir) return true;
      return (
        (isNamedItself || !belongsToOtherModule(root, flag.file, moduleDir)) &&
        variablesSetBy(root, flag.file).length > 0
      );
    });
  }

  /** The user's flags make one deployment. Every other var file makes one more. */
  private flagSets(root: Module, flags: VariableFlag[]): VariableFlag[][] {
    const named = varFilesPassed({ flags });
    const values = flags.filter((flag) => "name" in flag);
    const files = [...new Set([...varFilesOf(root), ...named])];
    if (files.length === 0) return [flags];
    const required = this.unsetVariables(root, { dir: root.dir, flags: values });
    const others = varFileCombinations(root, files, required)
      .filter((layers) => !layers.every((file) => named.includes(file)))
      .map((layers) => [...layers.map((file) => ({ file })), ...values]);
    const isSetByFile = (name: string): boolean => files.some((file) => variablesSetBy(root, file).includes(name));
    const given = [flags, ...overriddenSets(root, flags, required)];
    return named.length > 0 || !required.some(isSetByFile) ? [...given, ...others] : others;
  }

  /** The required variables that a deployment leaves without a value. */
  private unsetVariables(root: Module, deployment: Deployment): string[] {
    return root
      .declarations("variable")
      .filter((variable) => !hasValue(variable, deployment) && !isSecret(variable))
      .map(({ name }) => name);
  }
}

const deploymentsByProject = new WeakMap<Project, Deployments>();

export function deploymentsIn(project: Project): Deployments {
  return deploymentsByProject.getOrInsertComputed(project, () => new Deployments(project));
}

/** The deployments that are run from a folder, and so share its moves: those of a root, or of one Terragrunt unit. */
export function deploymentsAt(folder: Module): Deployment[] {
  const { project } = folder;
  const all = deploymentsIn(project).of(moduleRunBy(folder) ?? folder);
  return all.filter((deployment) => movesHomeOf(project, deployment) === folder);
}
