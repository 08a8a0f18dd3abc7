import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** Texts by their path, with `/`. */
export type Tree = Record<string, string>;

/** A new folder. Vitest's set-up points the temporary folder at one that it removes after the run. */
export function scratch() {
  return fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "tfmod-")));
}

/** The regular files below a folder, without `.git`. */
export function readTree(folder: string, prefix = ""): Tree {
  const tree: Tree = {};
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isFile()) tree[prefix + entry.name] = fs.readFileSync(file, "utf8");
    if (entry.isDirectory() && entry.name !== ".git") Object.assign(tree, readTree(file, `${prefix}${entry.name}/`));
  }
  return tree;
}

export function writeTree(folder: string, tree: Tree) {
  for (const [name, text] of Object.entries(tree)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

export function copyTree(from: string, to: string) {
  fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter: (file) => path.basename(file) !== ".git" });
}

export function git(cwd: string, args: string[], input?: string) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  return execFileSync("git", [...identity, ...args], { cwd, input, encoding: "utf8", stdio: "pipe" });
}

/** Commits everything in a folder, which becomes a repository if it is none. */
export function commitAll(folder: string) {
  git(folder, ["init", "--quiet", "--template=", "--initial-branch=main"]);
  git(folder, ["add", "--all"]);
  git(folder, ["commit", "--quiet", "--allow-empty", "--message=test"]);
}

/** A new repository in which these files are committed. */
export function repositoryOf(tree: Tree) {
  const folder = scratch();
  writeTree(folder, tree);
  commitAll(folder);
  return folder;
}
