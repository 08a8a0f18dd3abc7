import fs from "node:fs";
import path from "node:path";
import { extract, inline, preview, type Refactoring, rename, renameMatching, write } from "../../../src/index.ts";
import { commitAll, git, readTree, repositoryOf, type Tree } from "../../harness/tree.ts";
import { configurationOf, NAMES } from "./code.ts";
import { Random } from "./random.ts";

interface Step {
  dir: string;
  /** As on the command line. */
  command: string;
  refactoring: Refactoring;
}

/** One configuration's way through some refactorings. */
export interface History {
  seed: number;
  applied: Tree;
  /** The code before the first refactoring, and after each that was made. */
  trees: Tree[];
  /** Each command, with the reason if it was refused. */
  steps: { command: string; refusal?: string }[];
  faults: string[];
}

const STEPS = 4;

/** Read from the text, so that a fault in tfmod's model cannot hide a block. */
function addressesIn(tree: Tree, dir: string) {
  const texts = Object.keys(tree).flatMap((name) => (name.endsWith(".tf") && path.posix.dirname(name) === dir ? tree[name]! : []));
  const text = texts.join("\n");
  const found = (pattern: RegExp, prefix: string) => Array.from(text.matchAll(pattern), ([, name]) => prefix + name);
  const locals = [...text.matchAll(/^locals \{\n[^]*?^\}/gm)].flatMap(([body]) => body.match(/(?<=^ {2})[\w-]+(?= +=)/gm) ?? []);
  return {
    resources: found(/^resource "terraform_data" "(?!tfmod_)(.*?)"/gm, "terraform_data."),
    data: found(/^data "terraform_remote_state" "(.*?)"/gm, "data.terraform_remote_state."),
    calls: found(/^module "(.*?)"/gm, "module."),
    singleCalls: found(/^module "(.*?)" \{\n(?:(?! {2}(?:count|for_each) ).*\n)*?\}/gm, "module."),
    variables: found(/^variable "(.*?)" \{(?!\n.*Renamed)/gm, "var."),
    // The root's outputs are what the plans are compared by.
    outputs: dir === "." ? [] : found(/^output "(.*?)"/gm, "output."),
    locals: locals.map((name) => `local.${name}`),
  };
}

/** The folders that the root reaches. Inlining can leave one that nothing calls. */
function modulesIn(tree: Tree) {
  const dirs = new Set(["."]);
  for (const dir of dirs) {
    for (const [name, text] of Object.entries(tree).filter(([name]) => path.posix.dirname(name) === dir)) {
      if (!name.endsWith(".tf")) continue;
      for (const [, source] of text.matchAll(/source += "(\..*)"/g)) dirs.add(path.posix.join(dir, source!));
    }
  }
  return [...dirs];
}

function extractStep(random: Random, tree: Tree, dir: string, number: number): Step {
  const { resources, data, calls, singleCalls } = addressesIn(tree, dir);
  const existing = singleCalls.length > 0 && random.oneIn(4) ? random.pick(singleCalls) : undefined;
  const addresses = random.some([...resources, ...resources, ...data, ...calls.filter((one) => one !== existing)], 3);
  const module = existing?.slice("module.".length) ?? `part${number}`;
  return { dir, command: `extract ${addresses.join(" ")} --module ${module}`, refactoring: extract({ addresses, module }) };
}

function nextStep(random: Random, tree: Tree, earlier: Step | undefined, number: number): Step {
  // Steps that follow each other in one module are the ones whose moves meet.
  const dirs = modulesIn(tree);
  const dir = earlier && dirs.includes(earlier.dir) && random.oneIn(2) ? earlier.dir : random.pick([".", ...dirs]);
  const { resources, data, calls, singleCalls, variables, outputs, locals } = addressesIn(tree, dir);
  const [, was, is] = /^rename (?!--)(\S+) (\S+)$/.exec(earlier?.dir === dir ? earlier.command : "") ?? [];
  const named = (from: string, to: string) => ({ dir, command: `rename ${from} ${to}`, refactoring: rename(from, to) });
  const renamed = was?.replace(/[^.]*$/, is!);
  const all = [resources, resources, data, calls, calls, variables, outputs, locals].filter(({ length }) => length > 0);
  if (all.flat().includes(renamed!) && random.oneIn(3)) return named(renamed!, was!.split(".").at(-1)!);

  const choice = random.below(10);
  if (choice < 3 && singleCalls.length > 0) {
    const call = random.pick(singleCalls);
    return { dir, command: `inline ${call}`, refactoring: inline({ call }) };
  }
  if (choice < 6 && resources.length > 0) return extractStep(random, tree, dir, number);
  if (choice === 6 && resources.length > 0) {
    return { dir, command: `rename --pattern $ _${number}`, refactoring: renameMatching(/$/, `_${number}`) };
  }
  if (all.length === 0) return nextStep(random, tree, undefined, number);
  return named(random.pick(random.pick(all)), random.oneIn(3) ? random.pick(NAMES) : `new${number}`);
}

function commentsIn(tree: Tree) {
  return new Set(Object.values(tree).flatMap((text) => text.match(/# note: .*/g) ?? []));
}

/** Makes a seed's refactorings one after another in a repository, and commits each. */
export async function refactor(seed: number): Promise<History> {
  const random = await Random.from(seed);
  const { applied, start } = configurationOf(random);
  const history: History = { seed, applied, trees: [start], steps: [], faults: [] };
  const cwd = repositoryOf(start);
  // In a partial clone each resource gets a move of its first instance too, which the later moves must chain with.
  if (seed % 4 === 0) git(cwd, ["config", "remote.origin.promisor", "true"]);
  let step: Step | undefined;
  for (let number = 1; number <= STEPS; number++) {
    const before = history.trees.at(-1)!;
    step = nextStep(random, before, step, number);
    const command = `${step.command} --dir ${step.dir}`;
    try {
      const { findings, errors, changes } = await preview({ cwd, env: {}, paths: [step.dir], refactoring: step.refactoring });
      const refusal = findings.find(({ reason }) => reason);
      history.steps.push({ command, refusal: refusal?.reason });
      history.faults.push(...errors.map(({ message }) => `${command}: ${message}`));
      if (refusal?.reason === "invalid-rewrite") history.faults.push(`${command}: ${refusal.notes}`);
      if (refusal && changes.length > 0) history.faults.push(`${command}: it is refused, yet has changes`);
      if (changes.length === 0) continue;
      write(changes);
    } catch (error) {
      history.faults.push(`${command}: ${(error as Error).stack}`);
      break;
    }
    commitAll(cwd);
    history.trees.push(readTree(cwd));
    // Inlining does away with variables, outputs and the call, and so may with their comments.
    const kept = commentsIn(history.trees.at(-1)!);
    if (!command.startsWith("inline") && [...commentsIn(before)].some((comment) => !kept.has(comment))) {
      history.faults.push(`${command}: a comment is gone`);
    }
  }
  fs.rmSync(cwd, { recursive: true });
  return history;
}
