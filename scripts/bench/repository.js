// The figures for one repository. What writes is measured in a clone.
import { appendFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { git, repositoryOf, scratch } from "./generate.js";
import { beside, compare, print, tfmod } from "./measure.js";

const FMT = { name: "terraform fmt -check -recursive", argv: ["terraform", "fmt", "-check", "-recursive"] };

/** The tracked `.tf` files of a git repository, by their paths in it. */
export function readRepository(root) {
  const names = git(root, "ls-files", "-z", "*.tf").split("\0").filter(Boolean);
  const texts = new Map(names.map((name) => [name, readFileSync(join(root, name), "utf8")]));
  return { root, texts, lines: [...texts.values()].reduce((sum, text) => sum + text.split("\n").length - 1, 0) };
}

export function cloneOf(repository) {
  const root = mkdtempSync(join(scratch, "clone-"));
  git(root, "clone", "-q", repository.root, ".");
  return { ...repository, root };
}

/** Gives the figures of `terraform fmt`. */
export function benchCheck({ root }, rounds) {
  return beside([FMT, tfmod("check", "."), tfmod("fix", "--dry-run")], root, rounds);
}

/** A command whose writes are taken back after each run. */
function undone(command, root) {
  const reset = () => {
    git(root, "reset", "-q", "--hard");
    git(root, "clean", "-qfd");
  };
  return { ...command, reset };
}

export function benchWrite({ root }, rounds) {
  beside([tfmod("fix", "--dry-run"), undone(tfmod("fix"), root)], root, rounds);
}

function textsIn({ texts }, folder) {
  return [...texts].filter(([name]) => posix.dirname(name) === folder);
}

/** Compares `check` of a folder with the same in a repository of only that folder and the modules that it calls. */
export function benchFolder(repository, folder, rounds) {
  const folders = new Set([folder]);
  for (const caller of folders) {
    for (const [, text] of textsIn(repository, caller)) {
      for (const [, source] of text.matchAll(/^\s*source\s*=\s*"(\.[^"]*)"/gm))
        folders.add(posix.join(caller, source, "."));
    }
  }
  const names = git(repository.root, "ls-files", "-z", ...folders)
    .split("\0")
    .filter(Boolean);
  const cwd = repositoryOf(Object.fromEntries(names.map((name) => [name, readFileSync(join(repository.root, name))])));
  const check = tfmod("check", folder);
  beside([{ ...check, name: "the folder alone", cwd }, check], repository.root, rounds);
}

/** Renames and extracts a folder's first resource, and prunes the move of that rename. */
export function benchRefactorings(repository, folder, fmt, rounds) {
  const { root } = repository;
  const code = textsIn(repository, folder).map(([, text]) => text);
  const [, type, name] = /^resource "(\w+)" "([\w-]+)" \{\s*^(?! *(count|for_each) )/m.exec(code.join("\n"));
  const resources = [{ mode: "managed", type, name, instances: [{ attributes: {} }] }];
  const state = join(scratch, "state.json");
  writeFileSync(state, JSON.stringify({ version: 4, lineage: "bench", serial: 1, resources }));
  const moved = `moved {\n  from = ${type}.bench_old\n  to   = ${type}.${name}\n}\n`;
  writeFileSync(join(root, folder, "bench-moved.tf"), moved);
  git(root, "add", "-A");
  git(root, "commit", "-qm", "bench");
  const commands = [
    tfmod("rename", `${type}.${name}`, `${type}.bench_new`),
    tfmod("extract", `${type}.${name}`, "--module", "bench"),
    { ...tfmod("prune", "--state", state), name: "tfmod prune --state FILE" },
  ].map((command) => undone(command, root));
  for (const result of compare(commands, join(root, folder), rounds)) print(result, fmt);
}

/** Commits an edit to a file of plain resources, and to one with a `for_each`, for which the hook also asks git. */
export function benchHook({ root, texts }, rounds) {
  const script = fileURLToPath(new URL("in-hook.js", import.meta.url));
  const hook = `#!/bin/sh\nexec "${process.execPath}" "${script}" ${rounds} "$(git diff --cached --name-only)" > .git/figures\n`;
  writeFileSync(join(root, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
  const plain = [...texts].filter(
    ([, text]) =>
      /^resource /m.test(text) && !/count|module|subnet|locals|variable|interface|security_group/.test(text),
  );
  for (const hasForEach of [false, true]) {
    const names = plain.filter(([, text]) => text.includes("for_each") === hasForEach).map(([name]) => name);
    const file = names[names.length >> 1];
    if (!file) continue;
    appendFileSync(join(root, file), "\n# An edit\n");
    git(root, "add", file);
    git(root, "-c", "core.hooksPath=.git/hooks", "commit", "-qm", "bench");
    console.log(`A commit hook, on a file ${hasForEach ? "with" : "without"} for_each`);
    process.stdout.write(readFileSync(join(root, ".git/figures")));
  }
}
