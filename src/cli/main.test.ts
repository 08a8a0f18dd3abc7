import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { codemods } from "../../codemods/index.ts";
import { BIN, tfmod } from "../../testdata/harness/cli.ts";
import { git, readTree, repositoryOf, writeTree } from "../../testdata/harness/tree.ts";
import { COMMANDS } from "./commands/index.ts";
import { commandName } from "./parser.ts";

const ROOT = path.join(import.meta.dirname, "../..");

const users = (name = "user") => `resource "terraform_data" "${name}" {
  count = length(var.names)
  input = var.names[count.index]
}
`;
const FIXABLE = { "main.tf": users(), "variables.tf": 'variable "names" {\n  default = ["ann", "bob", "cy"]\n}\n' };
const MANUAL = { "main.tf": users(), "variables.tf": 'variable "names" {\n  type = list(string)\n}\n' };

test("check fails, the patch is what fix writes, and then all is well", () => {
  const [cwd, patched] = [repositoryOf(FIXABLE), repositoryOf(FIXABLE)];
  expect(tfmod(cwd, "check")).toMatchObject({ status: 2, stdout: expect.stringContaining("1 fixable"), stderr: "" });
  const dryRun = tfmod(cwd, "fix --dry-run");
  expect(dryRun).toMatchObject({ status: 0, stderr: expect.stringContaining("1 fixable") });
  expect(readTree(cwd)).toEqual(FIXABLE);
  git(patched, ["apply"], dryRun.stdout);

  const fixed = tfmod(cwd, "fix --format json");
  expect([fixed.status, JSON.parse(fixed.stdout).findings[0].status]).toEqual([0, "fixed"]);
  expect(readTree(cwd)).toEqual(readTree(patched));
  expect(Object.keys(readTree(cwd))).toEqual(["main.tf", "moved.tf", "variables.tf"]);
  expect(tfmod(cwd, "check --strict").status).toBe(0);
});

test("a manual finding fails only --strict, and a shifted list always does", () => {
  const cwd = repositoryOf(MANUAL);
  expect(["fix", "check", "check --strict"].map((line) => tfmod(cwd, line).status)).toEqual([0, 0, 2]);
  const shifted = repositoryOf(FIXABLE);
  writeTree(shifted, { "variables.tf": FIXABLE["variables.tf"].replace('"bob", ', "") });
  expect(tfmod(shifted, "check").status).toBe(2);
});

test("a broken module gives 1, and the rest is still fixed", () => {
  const cwd = repositoryOf({ ...FIXABLE, "broken/main.tf": "a = “b”\n" });
  expect(tfmod(cwd, "fix")).toMatchObject({ status: 1, stdout: expect.stringContaining("broken/main.tf:1:5: error") });
  expect(readTree(cwd)).toHaveProperty(["moved.tf"]);
});

test("a read-only file gives 1 and no write", () => {
  const cwd = repositoryOf(FIXABLE);
  fs.chmodSync(path.join(cwd, "main.tf"), 0o444);
  expect(tfmod(cwd, "fix")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^main.tf: error: is read-only/),
  });
  expect(readTree(cwd)).toEqual(FIXABLE);
});

test("the later of --var and --var-file wins", () => {
  const cwd = repositoryOf({ ...MANUAL, "given.txt": 'names = ["file"]\n' });
  const [file, flag] = ["--var-file given.txt", '--var names=["flag"]'];
  expect(tfmod(cwd, `fix --dry-run ${file} ${flag}`).stdout).toContain('user["flag"]');
  expect(tfmod(cwd, `fix --dry-run ${flag} ${file}`).stdout).toContain('user["file"]');
  expect(tfmod(cwd, `fix ${flag} -var-file=given.txt --var=names=["last"] --dry-run .`).stdout).toContain(
    'user["last"]',
  );
});

test("--state takes a file, standard input, or a root and a file", () => {
  const instances = ["ann", "bob", "cy"].map((value, index_key) => ({
    index_key,
    attributes: { input: { value, type: "string" } },
  }));
  const input = JSON.stringify({
    version: 4,
    resources: [{ mode: "managed", type: "terraform_data", name: "user", instances }],
  });
  const cwd = repositoryOf({ ...FIXABLE, "a=b.json": input, "s.json": input });
  for (const state of ["s.json", "a=b.json", ".=s.json", "-", ".=-"]) {
    expect(tfmod(cwd, `check --state ${state}`, { input })).toMatchObject({ status: 2, stderr: "" });
  }
});

describe("bad input gets one line that names the cause, and no write", () => {
  const foreign =
    '{"version":4,"resources":[{"mode":"managed","type":"a","name":"b","instances":[{"attributes":{}}]}]}';
  const tree = { ...FIXABLE, "foreign.json": foreign, "cut.json": '{"version":4,"x":"hunter2' };
  const cwd = repositoryOf(tree);
  test.each([
    ["fxi", 'did you mean "fix"'],
    ["--dry-run fix", "the command comes first"],
    ["fix --dryrun", 'did you mean "--dry-run"'],
    ["fix -var-file=gone", "gone: error: no such file"],
    ["fix --varFile=a", 'did you mean "--var-file"'],
    ["explain count-to-for-each hunter2", "too many arguments"],
    ["fix -- --gone", "--gone: error: no such file"],
    ["fix help", "help: error: no such file"],
    ["fix --config=", "needs a value"],
    ["fix --vra=names=hunter2", "unknown option"],
    ["fix --var hunter2", "NAME=VALUE"],
    ["fix --var nmes=hunter2", "no module declares"],
    ["fix --only", "needs a value"],
    ["fix --only --dry-run", "needs a value"],
    ["fix --dry-run=yes", "takes no value"],
    ["fix --skip count-to-for-each,subnet", '"subnet-release-order"'],
    ["fix --format jsno", '"json"'],
    ["fix --format json --format text", "only once"],
    ["fix --terraform tofu", "only used with --verify"],
    ["fix gone", "gone: error: no such file"],
    ["fix --var-file gone", "gone: error: no such file"],
    ["fix --state gone", "gone: error: no such file"],
    ["fix --state cut.json", "cut.json: error"],
    ["fix --state foreign.json", "fits no root"],
    ["fix --applied nope", "git knows no commit nope"],
    ["verify", "Not enough non-option arguments"],
    ["verify cut.json", "cut.json: error"],
    ["explain count", '"count-to-for-each"'],
    ["completion csh", '"zsh"'],
  ])("%s", (line, message) => {
    const { status, stdout, stderr } = tfmod(cwd, line);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toContain(message);
    expect(stderr).toMatch(/^.*\n(Run tfmod --help for usage.\n)?$/);
    expect(stderr).not.toContain("hunter2");
    expect(readTree(cwd)).toEqual(tree);
  });
});

describe("output", () => {
  const many = Array.from({ length: 600 }, (_, index) => users(`u${index}`)).join("\n");
  const cwd = repositoryOf({ ...MANUAL, "main.tf": many });

  test("arrives whole through a pipe", () => {
    expect(JSON.parse(tfmod(cwd, "check --format json").stdout).findings).toHaveLength(600);
  });

  test("ends quietly when its reader leaves", async () => {
    const child = spawn(process.execPath, [BIN, "check", "--strict"], { cwd });
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
    expect([stderr.join(""), status]).toEqual(["", 2]);
  });

  test.runIf(process.platform === "linux")("has colour only on a terminal that wants it", () => {
    const cwd = repositoryOf(FIXABLE);
    const isColoured = (flags, more = {}) => {
      const env = { ...process.env, TERM: "xterm", NO_COLOR: "", ...more };
      const line = `'${process.execPath}' '${BIN}' check ${flags}`;
      const { stdout } = spawnSync("script", ["-qc", line, "/dev/null"], { cwd, env, encoding: "utf8" });
      expect(stdout).toContain("fixable");
      return stdout.includes("\x1b[1m");
    };
    expect([isColoured(""), isColoured("--no-color"), isColoured("", { NO_COLOR: "1" }), isColoured("| cat")]).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});

test("explain lists the codemods and prints their pages", () => {
  const { stdout } = tfmod(ROOT, "explain");
  for (const { id } of codemods) {
    expect(stdout).toContain(id);
    expect(tfmod(ROOT, `explain ${id}`).stdout).toBe(
      fs.readFileSync(path.join(ROOT, "codemods", id, "README.md"), "utf8"),
    );
  }
});

test("help and the docs name every command and option", () => {
  const page = fs.readFileSync(path.join(ROOT, "docs/command-line.md"), "utf8");
  expect(tfmod(ROOT, "--version").stdout).toMatch(/^tfmod \d+\.\d+\.\d+\n$/);
  expect(tfmod(ROOT, "")).toMatchObject({ status: 1, stderr: tfmod(ROOT, "--help").stdout });
  expect(tfmod(ROOT, "--help")).toMatchObject({ status: 0, stderr: "" });
  for (const name of COMMANDS.map(commandName)) {
    const { status, stdout } = tfmod(ROOT, `${name} -h`);
    expect(status).toBe(0);
    expect(page).toContain(`tfmod ${name}`);
    for (const option of stdout.match(/(?<=^ +(-h, )?)--[a-z-]+/gm)!) expect(page).toContain(option);
  }
});

test.skipIf(process.platform === "win32").each([
  ["tfmod ch", "check"],
  ["tfmod fix --dr", "--dry-run"],
  ["tfmod check --only count", "count-to-for-each"],
  ["tfmod check . --format sa", "sarif"],
  ["tfmod explain sub", "subnet-release-order"],
  ["tfmod fix --state ''", ""],
  ["tfmod check ''", ""],
])("bash completes %s", (line, expected) => {
  const words = `COMP_WORDS=(${line}); COMP_CWORD=${line.split(" ").length - 1}`;
  const command = `tfmod() { '${process.execPath}' '${BIN}' "$@"; }`;
  const env = { ...process.env, SHELL: "/bin/zsh" };
  const script = tfmod(ROOT, "completion bash", { env }).stdout;
  const input = `${command}\n${script}\n${words}; _tfmod_yargs_completions; echo "\${COMPREPLY[*]}"`;
  expect(spawnSync("bash", { input, env, encoding: "utf8" }).stdout).toBe(`${expected}\n`);
});

test.each([
  ["a new file, though it is staged", {}],
  ["a tracked file", { "moved.tf": "" }],
])("the hook stops git commit main.tf, which leaves out the moves in %s", (_, others) => {
  const cwd = repositoryOf({ ...FIXABLE, ...others });
  fs.mkdirSync(path.join(cwd, ".git/hooks"));
  const hook = `#!/bin/sh\nGIT_TRACE="$PWD/.git/trace" exec "${process.execPath}" "${BIN}" check .\n`;
  fs.writeFileSync(path.join(cwd, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
  tfmod(cwd, "fix");
  git(cwd, ["add", "--all"]);
  expect(() => git(cwd, ["commit", "--message=a", "main.tf"])).toThrow(
    "holds moves or a guard but is not in the commit",
  );
  fs.rmSync(path.join(cwd, ".git/trace"));
  git(cwd, ["commit", "--message=a"]);
  expect(fs.readFileSync(path.join(cwd, ".git/trace"), "utf8").match(/git status/g)).toHaveLength(1);
});

test("in a commit hook, check fails while the moves of a rename are untracked", () => {
  const cwd = repositoryOf({ "main.tf": 'resource "terraform_data" "a" {}\n' });
  const hook = { env: { ...process.env, GIT_INDEX_FILE: ".git/index" } };
  tfmod(cwd, "rename terraform_data.a terraform_data.b");
  expect(tfmod(cwd, "check main.tf", hook)).toMatchObject({ status: 1, stderr: expect.stringContaining("moved.tf") });
  git(cwd, ["add", "--all"]);
  expect(tfmod(cwd, "check main.tf", hook).status).toBe(0);
});

test("in a commit hook, check fails while the guard of deferred moves is untracked", () => {
  const cwd = repositoryOf({ ...MANUAL, "backend.tf": 'terraform {\n  backend "s3" {}\n}\n' });
  const hook = { env: { ...process.env, GIT_INDEX_FILE: ".git/index" } };
  tfmod(cwd, "fix --defer-moves");
  expect(tfmod(cwd, "check main.tf", hook)).toMatchObject({ status: 1, stderr: expect.stringContaining("moved.tf") });
  git(cwd, ["add", "--all"]);
  expect(tfmod(cwd, "check main.tf", hook).status).toBe(0);
});

test.each(["check", "fix"])("in a commit hook, %s fails while new moves are untracked", (command) => {
  const cwd = repositoryOf(FIXABLE);
  const hook = { env: { ...process.env, GIT_INDEX_FILE: ".git/index" } };
  tfmod(cwd, "fix");
  expect(tfmod(cwd, `${command} main.tf`).status).toBe(0);
  expect(tfmod(cwd, `${command} main.tf`, hook)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("moved.tf"),
  });
  git(cwd, ["add", "moved.tf"]);
  expect(tfmod(cwd, `${command} main.tf`, hook).status).toBe(0);
});

test("the command that a report suggests repeats the inputs, unless one may be a secret", () => {
  const cwd = repositoryOf({ ...MANUAL, "other.tf": 'variable "region" {}\n', "a.tfvars": 'region = "a"\n' });
  expect(tfmod(cwd, "check --var-file a.tfvars").stdout).toContain("tfmod fix . --var-file a.tfvars --state -\n");
  expect(tfmod(cwd, "check --var region=a").stdout).not.toMatch(/^ +(terraform state pull \| )?tfmod fix/m);
});

test.each([
  ["a root", "main.tf", true],
  ["a published module", "modules/app/main.tf", false],
])("for %s that calls an unread module, whether the report suggests terraform init", (_, file, isSuggested) => {
  const code = fs.readFileSync(
    path.join(ROOT, "testdata/count-to-for-each/refuses-unread-module/before/main.tf"),
    "utf8",
  );
  const { stdout } = tfmod(repositoryOf({ [file]: code }), "check");
  expect(stdout).toContain("unread-module");
  expect(/^ +terraform .*init$/m.test(stdout)).toBe(isSuggested);
});

test("an internal error is one line", () => {
  const fault = 'WebAssembly.instantiate = () => Promise.reject(new RangeError("Out of memory\\nand more"));';
  const cwd = repositoryOf({ ...FIXABLE, "fault.cjs": fault });
  expect(
    spawnSync(process.execPath, ["--require", "./fault.cjs", BIN, "check"], { cwd, encoding: "utf8" }),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^tfmod: internal error: .*Out of memory.*\n$/),
  });
});
