import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { run, runAsync } from "../testdata/harness/toolchain.ts";
import { commitAll, git, readTree, repositoryOf, scratch, writeTree } from "../testdata/harness/tree.ts";

const root = fileURLToPath(new URL("..", import.meta.url));

const MAIN = `variable "names" {
  default = ["ann", "bob", "cy"]
}

resource "terraform_data" "user" {
  count = length(var.names)
  input = { name = var.names[count.index] }
}
`;

/** A repository that holds this project as it is now, uncommitted work included. */
function publish() {
  const folder = scratch();
  const names = git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const name of names.filter((name) => name && fs.existsSync(path.join(root, name)))) {
    if (!name.startsWith("testdata/")) fs.cpSync(path.join(root, name), path.join(folder, name));
  }
  commitAll(folder);
  return folder;
}

/** An environment in which compiling fails, and npm asks its registry only for what it does not have. */
function withoutCompilers() {
  const folder = scratch();
  for (const name of ["make", "cc", "gcc", "c++", "g++", "python", "python3"]) {
    fs.writeFileSync(path.join(folder, name), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
  }
  // pre-commit takes `nodejs` before `node`, and a system may have an older one by that name.
  fs.symlinkSync(process.execPath, path.join(folder, "nodejs"));
  // `npm test` passes this project's .npmrc on, which a user who installs it does not have.
  const inherited = Object.keys(process.env).filter((name) =>
    /^npm_config_(foreground_scripts|local_prefix)$/.test(name),
  );
  return {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    PATH: folder + path.delimiter + process.env.PATH,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    PRE_COMMIT_HOME: scratch(),
  };
}

// These install packages, so they run only with the whole toolchain, where npm works from its cache.
describe.skipIf(run("pre-commit", ["--version"]).status !== 0)("installing", { timeout: 600_000 }, () => {
  let env: object;
  beforeAll(() => void (env = withoutCompilers()));

  async function succeed(cwd: string, program: string, ...args: string[]) {
    const { status, stdout, stderr } = await runAsync(program, args, { cwd, env });
    expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  test("a fresh clone builds, and packs a working command and a typed library", async () => {
    const clone = publish();
    await succeed(clone, "npm", "install");
    writeTree(clone, { "dist/js/STALE.js": "" });
    const tarball = path.join(clone, (await succeed(clone, "npm", "pack")).trim());

    const user = repositoryOf({
      ".gitignore": "node_modules\n",
      "package.json": '{ "type": "module" }',
      "main.tf": MAIN,
      "use.js": 'import { preview } from "tfmod";\nconsole.log((await preview()).findings[0].address);\n',
      "use.ts": 'import { preview } from "tfmod";\n// @ts-expect-error\nawait preview({ paths: 1 });\n',
    });
    await succeed(user, "npm", "install", tarball);
    const installed = readTree(path.join(user, "node_modules/tfmod"));
    expect(installed["dist/THIRD-PARTY-NOTICES.txt"]).toMatch(/tree-sitter-hcl.*Apache License/s);
    expect(Object.keys(installed).filter((name) => /STALE|^src\/|^testdata\//.test(name))).toEqual([]);

    expect(await succeed(user, process.execPath, "use.js")).toBe("terraform_data.user\n");
    const types = ["--typeRoots", path.join(root, "node_modules/@types"), "--types", "node"];
    const tsc = path.join(root, "node_modules/.bin/tsc");
    await succeed(user, tsc, "--noEmit", "--strict", "--module", "nodenext", ...types, "use.ts");

    const tfmod = path.join(user, "node_modules/.bin/tfmod");
    expect(await succeed(user, tfmod, "explain", "count-to-for-each")).toContain("for_each");
    await succeed(user, tfmod, "fix");
    expect(fs.readFileSync(path.join(user, "moved.tf"), "utf8")).toContain('terraform_data.user["bob"]');
  });

  test("pre-commit installs the hooks from a git URL, and they stop a commit and fix it", async () => {
    const source = publish();
    const hooks = ["tfmod-check", "tfmod-fix"].map((id) => ({ id, language_version: "system" }));
    const repos = [{ repo: pathToFileURL(source).href, rev: git(source, ["rev-parse", "HEAD"]).trim(), hooks }];
    const user = repositoryOf({ ".pre-commit-config.yaml": JSON.stringify({ repos }) });
    const hook = (id: string) => runAsync("pre-commit", ["run", id], { cwd: user, env });
    await succeed(user, "pre-commit", "install-hooks");

    writeTree(user, { "infra/main.tf": MAIN, "web/package.json": "{}" });
    git(user, ["add", "--all"]);
    expect(await hook("tfmod-check")).toMatchObject({ status: 1, stdout: expect.stringContaining("(fixable") });
    expect(await hook("tfmod-fix")).toMatchObject({ status: 1, stdout: expect.stringContaining("infra/moved.tf") });
    git(user, ["add", "--all"]);
    expect(await hook("tfmod-check")).toMatchObject({ status: 0, stdout: expect.stringContaining("Passed") });
  });
});
