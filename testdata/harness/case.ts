import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Inputs } from "./terraform.ts";
import type { Since } from "./toolchain.ts";
import { commitAll, copyTree, readTree, scratch, writeTree } from "./tree.ts";

/** Replaces text that the file holds exactly once. */
export interface Edit {
  file: string;
  from: string;
  to: string;
}

type Order = [first: string, then: string][];

/** testdata/README.md describes these. */
const DEFAULTS = {
  about: "",
  command: undefined as string[] | undefined,
  path: ".",
  args: [] as string[],
  env: {} as Record<string, string>,
  uncommitted: [] as Edit[],
  crlf: true,
  tools: ["terraform", "tofu"],
  since: {} as Since,
  aws: false,
  racy: false,
  test: [] as string[],
  deployments: [{}] as (Omit<Inputs, "env"> & { dir?: string; plan?: string[]; stopped?: boolean })[],
  plan: [] as string[],
  next: undefined as { edits: Edit[]; plan: string[]; order?: Order } | undefined,
  createOrder: [] as Order,
  destroyOrder: [] as Order,
};

export type Case = typeof DEFAULTS & { name: string; folder: string };

export const isUpdating = process.env.UPDATE === "1";

const testdata = fileURLToPath(new URL("..", import.meta.url));

/** Every folder `testdata/<codemod>/<case>` that has a `before`. */
export const cases: Case[] = foldersIn(testdata)
  .flatMap((codemod) => foldersIn(path.join(testdata, codemod)).map((name) => `${codemod}/${name}`))
  .filter((name) => fs.existsSync(path.join(testdata, name, "before")))
  .map(readCase);

function foldersIn(folder: string) {
  return fs.readdirSync(folder).filter((name) => fs.statSync(path.join(folder, name)).isDirectory());
}

function readCase(name: string): Case {
  const folder = path.join(testdata, name);
  const file = path.join(folder, "case.json");
  const written = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {};
  return { ...DEFAULTS, ...written, name, folder };
}

/** The keys of a case.json that mean nothing, which would otherwise turn a check off unnoticed. */
export function unknownKeys(testCase: Case) {
  const besides = (known: string[], value: object = {}) => Object.keys(value).filter((key) => !known.includes(key));
  return [
    ...besides([...Object.keys(DEFAULTS), "name", "folder"], testCase),
    ...besides(["edits", "plan", "order"], testCase.next),
    ...testCase.deployments.flatMap((inputs) =>
      besides(["dir", "varFile", "workspace", "vars", "plan", "stopped"], inputs),
    ),
  ];
}

/** A temporary repository with `before/` committed, and the uncommitted edits on top. */
export function stage({ folder, uncommitted }: Case, restyle = (_name: string, text: string) => text) {
  const repository = scratch();
  const before = readTree(path.join(folder, "before"));
  const save = (files: [string, string][]) =>
    writeTree(repository, Object.fromEntries(files.map(([name, text]) => [name, restyle(name, text)])));

  copyTree(path.join(folder, "before"), repository);
  // The others are left as copied, since some are not UTF-8.
  save(Object.entries(before).filter(([name, text]) => restyle(name, text) !== text));
  commitAll(repository);
  save(Object.entries(edited(before, uncommitted)));
  return repository;
}

/** The files that the edits change. */
export function edited(tree: Record<string, string>, edits: Edit[]) {
  const changed: Record<string, string> = {};
  for (const { file, from, to } of edits) {
    const parts = (changed[file] ?? tree[file] ?? "").split(from);
    if (parts.length !== 2)
      throw new Error(`${file} holds ${JSON.stringify(from)} ${parts.length - 1} times, not once`);
    changed[file] = parts.join(to);
  }
  return changed;
}

/** The arguments after `tfmod fix`, or the case's own command line. `{state}` stands for the first deployment's state, `{state2}` for the second's. */
export function argumentsOf({ command, args, path: target }: Case, statePath: (index: number) => string) {
  const fill = (arg: string) => arg.replace(/\{state(\d*)\}/, (_, number) => statePath(Number(number || 1) - 1));
  return [...(command ?? [target]), ...args.map(fill)];
}

export function stateFixture({ folder }: Case, index: number) {
  return path.join(folder, `state${index === 0 ? "" : index + 1}.json`);
}
