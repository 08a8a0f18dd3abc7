import path from "node:path";
import { convert, toText } from "../../evaluate/convert.ts";
import { CONSTANTS_ONLY, evaluate } from "../../evaluate/evaluate.ts";
import { parseType } from "../../evaluate/parse-type.ts";
import type { Type } from "../../evaluate/typing.ts";
import {
  failure,
  isCollection,
  markSensitive,
  string,
  type Unknown,
  unknown,
  type Value,
  withMarksOf,
} from "../../evaluate/value.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import type { HclFile } from "../../hcl/file.ts";
import { leniently } from "../../hcl/source-error.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { type Declaration, errorAt } from "../config/declaration.ts";
import { type Deployment, type VariableFlag, variableFlagsIn } from "../config/inputs.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { autoVarFiles } from "../repository/file-kinds.ts";
import { isInside } from "../repository/files.ts";
import { addedVariable } from "../terragrunt/unit-code.ts";
import { type Unit, unitAt } from "../terragrunt/unit.ts";

/** The detail of a required variable that has no value. */
export const UNSET = "nothing sets it";

/** Where a root's variable gets its value. */
interface Assignment {
  /** For the report: "terraform.tfvars", "--var". */
  source: string;
  /** The full path of the var file, if it is one. */
  file?: string;
  /** Set where the value may be a secret that nothing marks, and the user has not named its source: where it is set. */
  privateSource?: string;
  value(): Value;
}

export function typeConstraintOf(variable: Declaration): Type | undefined {
  const written = variable.argument("type");
  return written ? parseType(written.node) : { kind: "any" };
}

export function isSecret(declaration: Declaration): boolean {
  return declaration.isSet("sensitive") || declaration.isSet("ephemeral");
}

const valuesByFile = new WeakMap<object, Map<string, Expression>>();

/** What a var file sets. */
export function varFileValues(project: Project, file: string): Map<string, Expression> {
  const source = project.file(file);
  if (!source) return new Map();
  return valuesByFile.getOrInsertComputed(
    source,
    () => new Map(source.body.attributes.map(({ name, value }) => [name, value])),
  );
}

/** The value of an expression in a var file. */
export function constantValue(expression: Expression): Value {
  return evaluate(expression, CONSTANTS_ONLY);
}

/** The var files that load by themselves, and what a Terragrunt unit passes. */
function implicitFlags(root: Module, { unit }: Deployment): (VariableFlag | Unknown)[] {
  if (unit !== undefined) return unitAt(root.project, unit).flags(root);
  return autoVarFiles(root.project.files.list(root.dir).files).map((name) => ({ file: path.join(root.dir, name) }));
}

export function takesText(variable: Declaration): boolean {
  return !variable.argument("type") || ["string", "number", "bool"].includes(typeConstraintOf(variable)?.kind ?? "");
}

/** Text from the command line is a string, unless the variable's type asks for more. */
function fromText(variable: Declaration, text: string, origin: string): Value {
  return takesText(variable) ? string(text) : evaluate(parseExpression(text, origin), CONSTANTS_ONLY);
}

/** The `-var` and `-var-file` flags that Terraform would take from `TF_CLI_ARGS` and `TF_CLI_ARGS_plan`. */
function environmentFlags({ dir, project }: Module): VariableFlag[] {
  const { TF_CLI_ARGS: general = "", TF_CLI_ARGS_plan: forPlan = "" } = project.options.inputs.env;
  const words = (`${forPlan} ${general}`.match(/(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/gs) ?? []).map((word) =>
    word.replace(
      /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs,
      (_, escaped?: string, single?: string, double?: string) =>
        escaped ?? single ?? (double ?? "").replace(/\\(.)/gs, "$1"),
    ),
  );
  return variableFlagsIn(words, (file) => path.resolve(dir, file));
}

function assignmentBy(flag: VariableFlag, variable: Declaration, source: string): Assignment | undefined {
  const { name, module } = variable;
  if ("name" in flag) {
    const privateSource = source.startsWith("TF_") ? source : undefined;
    return flag.name === name
      ? { source, privateSource, value: () => fromText(variable, flag.text, `${source} ${name}`) }
      : undefined;
  }
  const { file } = flag;
  const { repository, options } = module.project;
  const expression = varFileValues(module.project, file).get(name);
  if (!expression) return undefined;
  const target = repository.targetOf(file);
  const isNamed = options.inputs.flags.some((given) => "file" in given && [file, target].includes(given.file));
  const isPrivate = !isNamed && (repository.isIgnored(target) || !isInside(repository.root, target));
  const privateSource = isPrivate ? repository.relative(target) : undefined;
  return { source: path.relative(module.dir, file), file, privateSource, value: () => constantValue(expression) };
}

/** The strongest of the files, flags and environment variables that set a root's variable. Nothing for a default. */
export function assignmentOf(variable: Declaration, deployment: Deployment): Assignment | undefined {
  const { name, module } = variable;
  const text = module.project.options.inputs.env[`TF_VAR_${name}`];
  const strongestFirst: [source: string, flags: readonly (VariableFlag | Unknown)[]][] = [
    ["--var", deployment.flags],
    ["TF_CLI_ARGS", environmentFlags(module)],
    ["extra_arguments", implicitFlags(module, deployment)],
    [`TF_VAR_${name}`, text === undefined ? [] : [{ name, text }]],
  ];
  for (const [source, flags] of strongestFirst) {
    for (const flag of flags.toReversed()) {
      const assignment = "kind" in flag ? { source, value: () => flag } : assignmentBy(flag, variable, source);
      if (assignment) return assignment;
    }
  }
  return deployment.unit === undefined ? undefined : unitAssignment(variable, unitAt(module.project, deployment.unit));
}

/** Terragrunt passes an input as `TF_VAR_name`: a string as it is, and any other value as JSON. */
function unitAssignment(variable: Declaration, unit: Unit): Assignment | undefined {
  const input = unit.input(variable.module, variable.name);
  if (!input) return undefined;
  const passed = (): Value => {
    const { value } = input;
    const text = toText(value);
    if (text !== undefined)
      return withMarksOf(leniently(() => fromText(variable, text, unit.file)) ?? failure("it does not parse"), value);
    return isCollection(value) && takesText(variable)
      ? unknownVariable(variable, "it has no type, so Terragrunt passes it as text")
      : value;
  };
  const value = (): Value => {
    const given = passed();
    return variableValue(variable, given).kind === "failure"
      ? unknownVariable(variable, "the unit's input does not fit its type")
      : given;
  };
  const source = `the inputs of ${unit.name}`;
  return {
    source,
    privateSource: input.isPrivate ? `a file or an environment variable that ${unit.name} reads` : undefined,
    value,
  };
}

/** A variable that a deployment's Terragrunt unit generates or copies into its root. */
export function variableAddedByUnit(
  root: Module,
  deployment: Deployment | undefined,
  address: string,
): Declaration | undefined {
  return deployment?.unit === undefined
    ? undefined
    : addedVariable(unitAt(root.project, deployment.unit), root, address);
}

/** Code that other clones lack may hold a secret, and is not what they deploy, so its value is left unknown. */
export function privateValue(
  { project: { repository } }: Module,
  deployment: Deployment | undefined,
  file: HclFile,
): Unknown | undefined {
  return repository.isPrivateCode(file.path) && !deployment?.readsPrivateValues
    ? unknown({ kind: "private", subject: "a file", detail: repository.relative(repository.targetOf(file.path)) })
    : undefined;
}

/** The file that sets a variable's default, if other clones lack that file. */
function privateDefault(variable: Declaration): string | undefined {
  const file = variable.argument("default")?.file;
  const { repository } = variable.module.project;
  return file && repository.isPrivateCode(file.path) ? repository.relative(repository.targetOf(file.path)) : undefined;
}

export function rootVariable(variable: Declaration, deployment: Deployment): Value {
  if (deployment.whyPublished) return unknownVariable(variable, deployment.whyPublished);
  const assignment = assignmentOf(variable, deployment);
  const privateSource = assignment ? assignment.privateSource : privateDefault(variable);
  // A private value is left unknown, so that nothing can write or print it.
  if (privateSource && !isSecret(variable) && !deployment.readsPrivateValues)
    return unknown({ kind: "private", subject: variable.address, detail: privateSource });
  const value = variableValue(variable, deployment.state?.variables?.get(variable.name) ?? assignment?.value());
  if (value.kind !== "failure") return value;
  const message = `${variable.address} cannot take its value from ${assignment?.source ?? "its default"}: ${value.message}`;
  throw errorAt(variable, message);
}

export function unknownVariable(variable: Declaration, detail: string | undefined): Value {
  const value = unknown({ kind: "variable", subject: variable.address, detail });
  return isSecret(variable) ? markSensitive(value) : value;
}

/** What a variable holds when it is given a value, or none. */
export function variableValue(variable: Declaration, given: Value | undefined): Value {
  const isRefused = given?.kind === "null" && variable.argument("nullable") && !variable.isSet("nullable");
  const fallback = variable.argument("default");
  const value = given && !isRefused ? given : fallback && evaluate(fallback.node, CONSTANTS_ONLY);
  if (!value) return unknownVariable(variable, UNSET);
  const type = typeConstraintOf(variable);
  const typed = type
    ? convert(value, type)
    : unknown({ kind: "unsupported", subject: `the type of ${variable.address}` });
  return isSecret(variable) ? markSensitive(typed) : typed;
}
