import path from "node:path";
import ignore, { type Ignore } from "ignore";
import { attributeOf, literalOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { Block, Body, Expression, Range } from "../../hcl/syntax.ts";
import type { Deployment, VariableFlag } from "../../terraform/config/inputs.ts";
import { isConfigFile, isOverrideFile } from "../../terraform/repository/file-kinds.ts";
import { realPath } from "../../terraform/repository/files.ts";
import { unknownName } from "./nearest.ts";
import type { Registry } from "./registry.ts";

/** One configuration file. */
export interface Config {
  path: string;
  exclude: Ignore;
  movesFile: string | undefined;
  enabled: Map<string, boolean>;
  deployments: (Deployment & { stateFile: string | undefined })[];
}

export function parseConfig(file: HclFile, registry: Registry): Config {
  const folder = path.dirname(file.path);

  const fail = (at: Range, message: string): never => {
    throw new SourceError(file.path, message, file.position(at.start));
  };

  const allowOnly = (body: Body, keys: string[], blockTypes: string[] = []): void => {
    const reject = (at: Range, name: string): never => {
      if (keys.includes(name)) fail(at, `${name} is an argument: write ${name} = ...`);
      if (blockTypes.includes(name)) fail(at, `${name} is a block: write ${name} "..." { ... }`);
      return fail(at, unknownName("key", name, [...keys, ...blockTypes]));
    };
    for (const attribute of body.attributes) if (!keys.includes(attribute.name)) reject(attribute, attribute.name);
    for (const block of body.blocks) if (!blockTypes.includes(block.type)) reject(block, block.type);
  };

  const optional = <T>(body: Body, name: string, read: (node: Expression) => T): T | undefined => {
    const node = attributeOf(body as Block, name)?.value;
    return node && read(node);
  };

  const text = (node: Expression): string => {
    const value = literalOf(node);
    return typeof value === "string" ? value : fail(node, "expected a plain string");
  };

  const list = (node: Expression): Expression[] => (node.kind === "tuple" ? node.items : fail(node, "expected a list"));

  const existing = (at: Range, written: string): string =>
    realPath(path.resolve(folder, written)) ?? fail(at, `no such file or folder: ${written}`);

  const label = (block: Block, meaning: string): string =>
    block.labels.length === 1 ? block.labels[0]! : fail(block, `a ${block.type} block takes one label, ${meaning}`);

  const movesFile = (node: Expression): string => {
    const name = text(node);
    const isUsable = /^[^/\\]+\.(tf|tofu)$/.test(name) && isConfigFile(name) && !isOverrideFile(name);
    return isUsable ? name : fail(node, "expected the name of a .tf or .tofu file that is not an override file");
  };

  const codemod = (block: Block): [string, boolean] => {
    const id = label(block, "the codemod's ID");
    const problem = registry.whyUnknown(id);
    if (problem) fail(block, problem);
    allowOnly(block, ["enabled"]);
    const enabled = optional(block, "enabled", literalOf);
    return typeof enabled === "boolean" ? [id, enabled] : fail(block, "expected enabled = true or enabled = false");
  };

  /** As `-var` takes them: a string as it is, and anything else as it is written. */
  const variables = (node: Expression): VariableFlag[] =>
    (node.kind === "object" ? node.entries : fail(node, "expected an object")).map(({ key, value }) => {
      const literal = literalOf(value);
      return { name: text(key), text: typeof literal === "string" ? literal : file.slice(value) };
    });

  const deployment = (block: Block): Config["deployments"][number] => {
    const dir = existing(block, label(block, "the root module's folder"));
    allowOnly(block, ["var_files", "vars", "workspace", "state"]);
    const varFiles = (optional(block, "var_files", list) ?? []).map((node) => ({ file: existing(node, text(node)) }));
    return {
      dir,
      isCertain: true,
      declaredIn: file.path,
      flags: [...varFiles, ...(optional(block, "vars", variables) ?? [])],
      workspace: optional(block, "workspace", text),
      stateFile: optional(block, "state", (node) => path.resolve(folder, text(node))),
    };
  };

  const { body } = file;
  allowOnly(body, ["exclude", "moves_file"], ["codemod", "deployment"]);
  return {
    path: file.path,
    exclude: ignore({ ignorecase: false }).add((optional(body, "exclude", list) ?? []).map(text)),
    movesFile: optional(body, "moves_file", movesFile),
    enabled: new Map(body.blocks.filter(({ type }) => type === "codemod").map(codemod)),
    deployments: body.blocks.filter(({ type }) => type === "deployment").map(deployment),
  };
}
