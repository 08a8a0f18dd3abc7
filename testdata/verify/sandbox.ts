import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { run } from "../harness/toolchain.ts";
import { scratch, type Tree, writeTree } from "../harness/tree.ts";

/** A folder of Terraform code, and the tool to run in it. */
export function sandbox(tool: string, files: Tree) {
  const dir = scratch();
  const write = (changed: Tree) => writeTree(dir, changed);
  const tf = (...args: string[]) => {
    const { status, stdout, stderr } = run(tool, args, { cwd: dir });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  write(files);
  return {
    dir,
    write,
    tf,
    read: (name: string) => fs.readFileSync(path.join(dir, name), "utf8"),
    apply(...args: string[]) {
      tf("init");
      tf("apply", "-auto-approve", ...args);
    },
    plan(...args: string[]) {
      run(tool, ["plan", "-out=saved", ...args], { cwd: dir });
      const shown = Buffer.from(tf("show", "-json", "saved"));
      fs.rmSync(path.join(dir, "saved"));
      return shown;
    },
    /** Every file and folder, with each file's bytes. */
    snapshot: () =>
      Object.fromEntries(
        fs.readdirSync(dir, { recursive: true, withFileTypes: true }).map((entry) => {
          const file = path.join(entry.parentPath, entry.name);
          return [path.relative(dir, file), entry.isFile() ? fs.readFileSync(file, "latin1") : null];
        }),
      ),
  };
}
