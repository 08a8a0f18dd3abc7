import nodePath from "node:path";
import { convert } from "../../evaluate/convert.ts";
import { evaluate } from "../../evaluate/evaluate.ts";
import {
  bool,
  type Cause,
  type EvaluationObserver,
  type EvaluationScope,
  failure,
  type FailureValue,
  markSensitive,
  string,
  type Unknown,
  unknown,
  type Value,
} from "../../evaluate/value.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { type Address, type InstanceKey, prefixText } from "../address/address.ts";
import { type Declaration, errorAt, type Located } from "../config/declaration.ts";
import { fileAccess } from "../config/file-access.ts";
import { type Deployment, workingDirOf, WORKSPACE } from "../config/inputs.ts";
import { lifecycleArgument } from "../config/lifecycle.ts";
import { ModulePath } from "../config/module-path.ts";
import type { Module } from "../config/module.ts";
import { Project } from "../config/project.ts";
import { callValue, dataValue, lazyObject, resourceValue } from "./block-values.ts";
import { localOnce } from "./constant-locals.ts";
import { hiddenInput, type ShownInputs, withHiddenFiles, WORKING_DIR } from "./hidden-inputs.ts";
import { expandCount, expandEnabled, expandForEach } from "./repetitions.ts";
import {
  isSecret,
  privateValue,
  rootVariable,
  unknownVariable,
  variableAddedByUnit,
  variableValue,
} from "./variables.ts";

const MAX_CHAIN = 250;

const AMBIGUOUS = "Terraform and OpenTofu read different definitions of it";

export type Bindings = ReadonlyMap<string, Value>;

/** One instance of a repeated block, with its `count` or `each`. */
export interface Repetition {
  key: InstanceKey;
  bindings: Bindings;
}

export interface InstanceObserver extends EvaluationObserver {
  /** The value of one instance of a resource, data source or call. */
  instance(value: Value, module: ModuleInstance, block: Declaration, repetition: Repetition): Value;
}

let chainLength = 0;

/** A module with the values that it has in one deployment, as they are when planning from empty state. */
export class ModuleInstance {
  readonly path: ModulePath;
  /** "" or a prefix such as `module.a["x"].`. */
  readonly address: string;
  /** The calls from the root down to this instance. */
  readonly steps: Address;
  private readonly scope: EvaluationScope;
  private readonly values = new Map<Declaration, Value | "pending">();
  private readonly results = new Map<Expression, Value>();
  private readonly expansions = new Map<Declaration, Repetition[] | Unknown | FailureValue>();
  private readonly childrenByCall = new Map<Declaration, ModuleInstance[] | Unknown | FailureValue>();

  constructor(
    readonly module: Module,
    /** Not set below a detached module, whose inputs could be anything. */
    readonly deployment: Deployment | undefined,
    readonly caller?: { instance: ModuleInstance; call: Declaration; path: ModulePath } & Repetition,
    /** Set to learn which inputs decide a value. */
    private readonly shown: ShownInputs | undefined = caller?.instance.shown,
    readonly observer: InstanceObserver | undefined = caller?.instance.observer,
  ) {
    this.path = caller?.path ?? ModulePath.startingAt(module);
    this.steps = caller ? [...caller.instance.steps, { block: caller.call.address, key: caller.key }] : [];
    this.address = prefixText(this.steps);
    const { readFile, listFiles } = fileAccess(module.project, deployment?.dir, deployment && workingDirOf(deployment));
    const scope: EvaluationScope = { lookup: (name) => this.lookup(name), readFile, listFiles, observer };
    this.scope = shown ? withHiddenFiles(scope, this.path.top, shown) : scope;
  }

  /** The root, or the detached module, that this instance is below. */
  get top(): ModuleInstance {
    return this.caller?.instance.top ?? this;
  }

  evaluate(expression: Expression, bindings?: Bindings): Value {
    if (bindings?.size) return evaluate(expression, this.scope, bindings);
    return this.results.getOrInsertComputed(expression, () => evaluate(expression, this.scope));
  }

  private evaluateCommitted({ file, node }: Located, bindings?: Bindings): Value {
    return privateValue(this.module, this.deployment, file) ?? this.evaluate(node, bindings);
  }

  /** The instances of a resource, data source or call. One that is not repeated has a single one, with no key. */
  expand(block: Declaration): Repetition[] | Unknown | FailureValue {
    return this.expansions.getOrInsertComputed(block, () => {
      const [count, forEach] = [block.argument("count"), block.argument("for_each")];
      const enabled = lifecycleArgument(block, "enabled");
      if (enabled) return expandEnabled(convert(this.evaluateCommitted(enabled), { kind: "bool" }));
      if (count) return expandCount(block, convert(this.evaluateCommitted(count), { kind: "number" }));
      return forEach ? expandForEach(this.evaluateCommitted(forEach)) : [{ key: undefined, bindings: new Map() }];
    });
  }

  children(call: Declaration): ModuleInstance[] | Unknown | FailureValue {
    return this.childrenByCall.getOrInsertComputed(call, () => {
      const path = this.path.child(call);
      if (!path) return unknown({ kind: "module", subject: call.address, detail: "its code is not in the repository" });
      const repetitions = this.expand(call);
      if (!Array.isArray(repetitions)) return repetitions;
      return repetitions.map(
        (one) => new ModuleInstance(path.module, this.deployment, { ...one, instance: this, call, path }),
      );
    });
  }

  /** The instances that a chain of calls leads to from here. */
  descend(
    calls: readonly Declaration[],
    childrenOf = (instance: ModuleInstance, call: Declaration): ReturnType<typeof this.children> =>
      instance.children(call),
  ): ModuleInstance[] | Unknown | FailureValue {
    const [call, ...rest] = calls;
    if (!call) return [this];
    const children = childrenOf(this, call);
    if (!Array.isArray(children)) return children;
    const below = children.map((child) => child.descend(rest, childrenOf));
    return (
      below.find((found): found is Unknown | FailureValue => !Array.isArray(found)) ??
      (below as ModuleInstance[][]).flat()
    );
  }

  /** The value of what an address such as `local.a` or `output.a` names. */
  valueAt(address: string): Value {
    const declaration =
      this.module.declaration(address) ??
      (this.caller ? undefined : variableAddedByUnit(this.module, this.deployment, address));
    if (!declaration) return unknown({ kind: "unsupported", subject: address, detail: "it is not declared" });
    const stored = this.values.get(declaration);
    if (stored && stored !== "pending") return stored;
    if (stored || chainLength >= MAX_CHAIN) {
      const problem = stored ? "is part of a cycle" : `ends a chain of more than ${MAX_CHAIN} references`;
      throw errorAt(declaration, `${address} ${problem}`);
    }
    this.values.set(declaration, "pending");
    chainLength += 1;
    try {
      const value = this.asChoice(this.address + address, this.compute(declaration));
      this.values.set(declaration, value);
      return value;
    } finally {
      chainLength -= 1;
      if (this.values.get(declaration) === "pending") this.values.delete(declaration);
    }
  }

  private lookup(root: string): Value {
    const cause: Cause = { kind: root === "var" ? "variable" : "unsupported", subject: root };
    if (root === "path") return lazyObject(cause, (name) => this.pathValue(name));
    if (root === "terraform" || root === "tofu") {
      return lazyObject(cause, (name) => (name === "workspace" || name === "env" ? this.workspace() : unknown(cause)));
    }
    if (root === "data") {
      return lazyObject(cause, (type) => lazyObject(cause, (name) => this.valueAt(`data.${type}.${name}`)));
    }
    if (root === "resource") return lazyObject(cause, (type) => this.lookup(type));
    if (root === "ephemeral") return markSensitive(unknown({ kind: "computed", subject: "an ephemeral resource" }));
    if (root === "count" || root === "each" || root === "self") return unknown(cause);
    return lazyObject(cause, (name) => this.valueAt(`${root}.${name}`));
  }

  private pathValue(name: string): Value {
    // A detached module has no root to be relative to. Its full path still finds its files.
    if (!this.deployment)
      return name === "module" ? string(this.module.dir) : unknown({ kind: "variable", subject: `path.${name}` });
    if (name === "root") return string(".");
    if (name === "cwd") return hiddenInput(this.shown, WORKING_DIR) ?? string(this.deployment.dir);
    return string(nodePath.relative(this.deployment.dir, this.module.dir).replaceAll(nodePath.sep, "/") || ".");
  }

  private workspace(): Value {
    const hidden = hiddenInput(this.shown, WORKSPACE);
    if (hidden) return hidden;
    const given = this.deployment?.workspace;
    return given === undefined
      ? this.asChoice(WORKSPACE, unknown({ kind: "workspace", subject: WORKSPACE }))
      : string(given);
  }

  /** Lets a value that only the workspace decides be tried case by case. */
  private asChoice(id: string, value: Value): Value {
    if (value.kind !== "unknown" || value.cause.kind !== "workspace" || value.sensitive) return value;
    const assumed = this.deployment?.assumptions?.get(id);
    if (typeof assumed === "string") return string(assumed);
    if (typeof assumed === "boolean") return bool(assumed);
    return (value.choice ?? value.split) ? value : { ...value, choice: { id, excluded: assumed ?? [] } };
  }

  private compute(declaration: Declaration): Value {
    const { kind, address: subject } = declaration;
    if (declaration.isAmbiguous) return unknown({ kind: "unsupported", subject, detail: AMBIGUOUS });
    if (kind === "variable") return this.variable(declaration);
    if (kind === "data") return dataValue(this, declaration);
    if (kind === "resource") return resourceValue(this, declaration);
    if (kind === "module") return callValue(this, declaration);
    if (declaration.local)
      return localOnce(declaration, this.observer, () => this.evaluateCommitted(declaration.value!));
    const value = declaration.value ? this.evaluateCommitted(declaration.value) : failure(`${subject} has no value`);
    return kind === "output" && isSecret(declaration) ? markSensitive(value) : value;
  }

  private variable(variable: Declaration): Value {
    if (this.caller) {
      const { instance, call, bindings } = this.caller;
      const given = call.argument(variable.name) ?? variable.argument("default");
      return variableValue(variable, given && instance.evaluateCommitted(given, bindings));
    }
    if (!this.deployment) return unknownVariable(variable, undefined);
    return hiddenInput(this.shown, variable.address) ?? rootVariable(variable, this.deployment);
  }
}

const detachedModules = new WeakMap<Module, ModuleInstance>();

/** A module as any caller might use it: its variables, workspace and data are unknown. */
export function detachedInstance(module: Module): ModuleInstance {
  return detachedModules.getOrInsertComputed(module, () => new ModuleInstance(module, undefined));
}

const rootsByProject = new WeakMap<Project, Map<Deployment, ModuleInstance>>();

/** The root module of a deployment. */
export function rootInstance(project: Project, deployment: Deployment): ModuleInstance {
  const roots = rootsByProject.getOrInsert(project, new Map());
  return roots.getOrInsertComputed(deployment, () => new ModuleInstance(project.module(deployment.dir), deployment));
}
