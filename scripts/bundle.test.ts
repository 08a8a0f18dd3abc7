import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";

/** A copy of the build, and a function that runs Node in it. */
function install() {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "tfmod-bundle-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const name of ["bin", "dist", "package.json"]) {
    fs.cpSync(path.join(import.meta.dirname, "..", name), path.join(cwd, name), { recursive: true });
  }
  fs.symlinkSync(path.join(import.meta.dirname, "../node_modules"), path.join(cwd, "node_modules"));
  const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" }).stdout;
  return { js: path.join(cwd, "dist/js"), node };
}

test.each(["prefilter", "main"])("V8 accepts the build's code cache for %s", (name) => {
  const script = `require("./bin/bundle.js").loadBundle("${name}").isCached`;
  expect(install().node("-p", script)).toBe("true\n");
});

test("a code cache is not used for another source of the same length", () => {
  const { js, node } = install();
  const bundle = path.join(js, "main.cjs");
  fs.writeFileSync(bundle, fs.readFileSync(bundle, "utf8").replace("Exit codes: 0 fine", "Exit codes: 0 good"));
  expect(node("bin/tfmod.js", "--help")).toContain("Exit codes: 0 good");
});

test("the command runs with no code cache, as under another Node, and under flags that make V8 reject one", () => {
  const { js, node } = install();
  expect(node("--max-old-space-size=300", "bin/tfmod.js", "--version")).toMatch(/^tfmod \d/);
  for (const name of fs.readdirSync(js)) if (name.endsWith(".cache")) fs.rmSync(path.join(js, name));
  expect(node("bin/tfmod.js", "--version")).toMatch(/^tfmod \d/);
});

test("an older Node is told what tfmod needs", () => {
  const older = `Object.defineProperty(process.versions, "node", { value: "24.1.0" }); require("./bin/tfmod.js")`;
  const cwd = path.join(import.meta.dirname, "..");
  const { status, stderr } = spawnSync(process.execPath, ["-e", older], { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^tfmod needs Node\.js 26 or later, .*\n$/)]);
});
