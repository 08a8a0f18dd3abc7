import type { Tree } from "../harness/tree.ts";
import { consumerCalls, consumerModules } from "./consumers.ts";
import { coreModule } from "./core.ts";
import { block, call, file, type Lines, output } from "./hcl.ts";
import { type DeploymentInputs, inputTypes } from "./inputs.ts";
import type { Recipe } from "./recipe.ts";
import { EMPTY_STATE, prefixOf, valueFiles } from "./values.ts";

function under(folder: string, tree: Tree): Tree {
  return Object.fromEntries(Object.entries(tree).map(([name, text]) => [`${folder}/${name}`, text]));
}

function styled({ layout }: Recipe, tree: Tree): Tree {
  const restyle = (plain: string) => {
    let text = layout.tabs ? plain.replace(/^(?: {2})+/gm, (indent) => "\t".repeat(indent.length / 2)) : plain;
    if (layout.noFinalNewline) text = text.trimEnd();
    if (layout.crlf) text = text.replaceAll("\n", "\r\n");
    return layout.bom ? `\ufeff${text}` : text;
  };
  return Object.fromEntries(
    Object.entries(tree).map(([name, text]) => [name, name.endsWith(".json") ? text : restyle(text)]),
  );
}

/** The root's calls, the instance of the first caller, and an expression for one output of them all. */
function callsOf(recipe: Recipe): { calls: Lines; first: string; all: (name: string) => string } {
  const names = Object.keys(inputTypes(recipe));
  const pass = (prefix: string) => names.map((name) => `${name} = ${prefix}${name}`);
  const [own, seconds] = [pass(prefixOf(recipe)), pass(`${prefixOf(recipe)}second_`)];
  const single = { first: "module.first", all: (name: string) => `module.first.${name}` };
  switch (recipe.structure) {
    case "own list":
      return { ...single, calls: [call("first", "./core", [])] };
    case "nested":
      return { ...single, calls: [call("first", "./middle", own)] };
    case "two callers":
      return {
        ...single,
        calls: [call("first", "./core", own), call("second", "./core", seconds)],
        all: (name) => `[module.first.${name}, module.second.${name}]`,
      };
    case "optional caller": {
      const toggle = `count = ${prefixOf(recipe)}second_enabled ? 1 : 0`;
      return {
        ...single,
        calls: [call("first", "./core", own), call("second", "./core", [toggle, "", ...seconds])],
        all: (name) => `[module.first.${name}, module.second[*].${name}]`,
      };
    }
    case "for_each call": {
      const each = block("for_each =", [block("first =", own), block("second =", seconds)]);
      return {
        calls: [call("stack", "./core", [each, "", ...pass("each.value.")])],
        first: 'module.stack["first"]',
        all: (name) => `{ for key, stack in module.stack : key => stack.${name} }`,
      };
    }
    case "counted call":
      return {
        calls: [call("stack", "./core", [`count = ${1 + (recipe.position % 2)}`, "", ...own])],
        first: "module.stack[0]",
        all: (name) => `module.stack[*].${name}`,
      };
    default:
      return { ...single, calls: [call("first", "./core", own)] };
  }
}

/** All files but those that hold values, and how many blocks in them count over a list. */
export function codeOf(recipe: Recipe): { code: Tree; blocks: number } {
  const hasInputs = !["root", "own list"].includes(recipe.structure);
  const { tree, outputs, blocks, exportsIds } = coreModule(recipe, hasInputs ? "var." : prefixOf(recipe));
  const finished = (code: Tree) => {
    const readsState = recipe.home === "remote state" || Object.values(code).join().includes("remote_state");
    return { code: styled(recipe, { ...code, ...(readsState && EMPTY_STATE) }), blocks };
  };
  if (recipe.structure === "root") return finished(tree);

  const { calls, first, all } = callsOf(recipe);
  const types = Object.entries(inputTypes(recipe));
  const variables = file(types.map(([name, type]) => block(`variable "${name}"`, [`type = ${type}`])));
  const code: Tree = {
    ...under("core", { ...tree, ...(hasInputs && { "variables.tf": variables }) }),
    ...(exportsIds && consumerModules(recipe)),
    "main.tf": file([
      ...calls,
      ...(exportsIds ? consumerCalls(recipe, `${first}.lead_ids`) : []),
      ...outputs.map((name) => output(name, all(name))),
    ]),
  };
  if (recipe.structure === "nested") {
    const passed = types.map(([name]) => `${name} = var.${name}`);
    const exported = [...outputs, ...(exportsIds ? ["lead_ids"] : [])];
    code["middle/variables.tf"] = variables;
    code["middle/main.tf"] = file([
      call("core", "../core", passed),
      ...exported.map((name) => output(name, `module.core.${name}`)),
    ]);
  }
  return finished(code);
}

/** Code, fixed or not, together with the files that hold some inputs. */
export function withValues(recipe: Recipe, code: Tree, inputs: DeploymentInputs): Tree {
  const values = styled(recipe, valueFiles(recipe, inputs));
  return { ...code, ...(recipe.structure === "own list" ? under("core", values) : values) };
}
