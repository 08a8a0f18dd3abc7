import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { readTree, scratch, writeTree } from "../../../testdata/harness/tree.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { analyzeWith, folderOf } from "../testing/samples.ts";
import { beforeEachWrite, prepareWrite } from "./testing/writer.ts";

const MOVE = "moved {\n  from = x.a[0]\n  to   = x.a[1]\n}\n";
const OLD = { "m/main.tf": "# count\n", "m/outputs.tf": "# old\n", "root/moved.tf": "# none\n" };
const NEW = {
  "m/main.tf": "# for_each\n",
  "m/outputs.tf": "# new\n",
  "root/moved.tf": `# none\n${MOVE}`,
  "m/moved.tf": MOVE,
};

const code = (folder) => Object.fromEntries(Object.entries(readTree(folder)).filter(([name]) => name.endsWith(".tf")));
const resume = (folder) => analyzeWith(folder, { resume: true });

/** How many changes to the disk a whole write makes. */
const STEPS = (() => {
  const write = prepareWrite(folderOf(OLD), NEW);
  let steps = 0;
  const stop = beforeEachWrite(() => steps++);
  write();
  stop();
  return Array.from({ length: steps }, (_, index) => index);
})();

test("writes, keeps modes, leaves nothing behind, and can restore", () => {
  const folder = folderOf(OLD);
  const file = path.join(folder, "m/main.tf");
  fs.chmodSync(file, 0o760);
  const restore = prepareWrite(folder, NEW)();
  expect(readTree(folder)).toEqual(NEW);
  expect(fs.statSync(file).mode & 0o777).toBe(0o760);
  restore();
  expect(readTree(folder)).toEqual(OLD);
  expect(fs.statSync(file).mode & 0o777).toBe(0o760);
});

test.runIf(process.getuid)("keeps a file's owner, and gives a new file the folder's", () => {
  const folder = folderOf(OLD);
  // Only root can give a file away. Anyone else can choose among their own groups.
  const [uid, gid] = [process.getuid!(), process.getgid!()];
  const ofFile = uid === 0 ? { uid: 1234, gid: 1235 } : { uid, gid: process.getgroups!().at(-1)! };
  const ofFolder = uid === 0 ? { uid: 1236, gid: 1237 } : { uid, gid };
  fs.chownSync(path.join(folder, "m/main.tf"), ofFile.uid, ofFile.gid);
  fs.chownSync(path.join(folder, "m"), ofFolder.uid, ofFolder.gid);
  prepareWrite(folder, NEW)();
  expect(fs.statSync(path.join(folder, "m/main.tf"))).toMatchObject(ofFile);
  expect(fs.statSync(path.join(folder, "m/moved.tf"))).toMatchObject(ofFolder);
});

test.each([
  ["a file was edited", (folder) => writeTree(folder, { "m/outputs.tf": "# mine\n" }), "changed while"],
  ["a new file's name was taken", (folder) => writeTree(folder, { "m/moved.tf": "" }), "changed while"],
  ["the module gained a file", (folder) => writeTree(folder, { "m/more.tf": "" }), "changed while"],
  ["a file is read-only", (folder) => fs.chmodSync(path.join(folder, "m/outputs.tf"), 0o444), "read-only"],
  ["a folder is in the way", (folder) => fs.mkdirSync(path.join(folder, "m/moved.tf")), "cannot be written"],
])("writes nothing when %s", (_, interfere, message) => {
  const folder = folderOf(OLD);
  const write = prepareWrite(folder, NEW);
  interfere(folder);
  const before = readTree(folder);
  expect(write).toThrow(message);
  expect(readTree(folder)).toEqual(before);
});

test.each(["../a.tf", "link/a.tf", ".terraform/a.tf", "m/run.sh"])("does not write %s", (name) => {
  const [outer, elsewhere] = [folderOf({ "in/m/main.tf": "" }), scratch()];
  fs.symlinkSync(elsewhere, path.join(outer, "in/link"));
  expect(prepareWrite(path.join(outer, "in"), { [name]: "x" })).toThrow("outside the repository");
  expect([readTree(outer), readTree(elsewhere)]).toEqual([{ "in/m/main.tf": "" }, {}]);
});

test("does not restore over an edit", () => {
  const folder = folderOf(OLD);
  const restore = prepareWrite(folder, NEW)();
  writeTree(folder, { "m/main.tf": "# mine\n" });
  expect(restore).toThrow("changed while");
  expect(readTree(folder)).toEqual({ ...NEW, "m/main.tf": "# mine\n" });
});

describe("a failure", () => {
  function writeFailing(fails) {
    const folder = folderOf(OLD);
    const write = prepareWrite(folder, NEW);
    const stop = beforeEachWrite((index) => {
      if (fails(index)) throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    });
    try {
      write();
      return { folder };
    } catch (error) {
      expect(error).toBeInstanceOf(SourceError);
      return { folder, error };
    } finally {
      stop();
    }
  }

  test("at any one step leaves the tree all old, unless only the clearing up fails", () => {
    const failed = STEPS.filter((step) => {
      const { folder, error } = writeFailing((index) => index === step);
      expect(error ? readTree(folder) : code(folder)).toEqual(error ? OLD : NEW);
      return error;
    });
    expect(failed.length).toBeGreaterThan(20);
  });

  test("that also stops the undoing is finished by the next run", async () => {
    for (const step of STEPS) {
      const { folder } = writeFailing((index) => index >= step);
      await resume(folder);
      expect([OLD, NEW]).toContainEqual(code(folder));
    }
  });
});

describe.skipIf(process.platform === "win32")("in a process of its own", () => {
  const writer = path.join(scratch(), "writer.mjs");
  const entry = path.join(import.meta.dirname, "testing/writer.ts");
  const banner = { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' };
  buildSync({ entryPoints: [entry], outfile: writer, bundle: true, format: "esm", platform: "node", banner });

  const script = (folder, texts, act, start = "write()") => [
    "--input-type=module",
    "-e",
    `import { beforeEachWrite, prepareWrite } from ${JSON.stringify(pathToFileURL(writer))};
     const write = prepareWrite(${JSON.stringify(folder)}, ${JSON.stringify(texts)});
     beforeEachWrite(${act});
     ${start};`,
  ];

  function signalled(signal, step) {
    const folder = folderOf(OLD);
    const act = `(index) => index === ${step} && process.kill(process.pid, "${signal}")`;
    const result = spawnSync(process.execPath, script(folder, NEW, act), { encoding: "utf8" });
    expect(result.stderr).toBe("");
    return folder;
  }

  test("SIGINT or SIGTERM at any step lets the write finish", () => {
    for (const step of STEPS) expect(readTree(signalled(step % 2 ? "SIGINT" : "SIGTERM", step))).toEqual(NEW);
  });

  test("SIGKILL at any step leaves no for_each without its moves, and nothing that stops the next run", async () => {
    let mixed = 0;
    for (const step of STEPS) {
      const folder = signalled("SIGKILL", step);
      const tree = code(folder);
      if (tree["m/main.tf"] === NEW["m/main.tf"]) {
        expect([tree["m/moved.tf"], tree["root/moved.tf"]]).toEqual([NEW["m/moved.tf"], NEW["root/moved.tf"]]);
      }
      if (tree["root/moved.tf"] !== OLD["root/moved.tf"] && tree["m/outputs.tf"] === OLD["m/outputs.tf"]) {
        mixed++;
        await expect(analyzeWith(folder)).rejects.toThrow("has not finished writing");
        await resume(folder);
      } else {
        await resume(folder);
        if (tree["m/main.tf"] === OLD["m/main.tf"]) prepareWrite(folder, NEW)();
      }
      expect(code(folder)).toEqual(NEW);
      if (tree["m/outputs.tf"] === OLD["m/outputs.tf"]) expect(readTree(folder)).toEqual(NEW);
    }
    expect(mixed).toBe(3);
  });

  test("a file that was edited after SIGKILL is not written over", async () => {
    let folder;
    for (const step of STEPS.toReversed()) {
      folder = signalled("SIGKILL", step);
      if (code(folder)["m/outputs.tf"] === OLD["m/outputs.tf"]) break;
    }
    writeTree(folder, { "m/outputs.tf": "# mine\n" });
    await expect(resume(folder)).rejects.toThrow("was edited after");
    expect(code(folder)["m/outputs.tf"]).toBe("# mine\n");
  });

  test.each([
    ["the same files", { "m/outputs.tf": "# other\n", "m/main.tf": "# other\n" }],
    ["other files of the module", { "m/extra.tf": "# other\n" }],
  ])("of two runs that write %s at once, one wins whole", async (_, other) => {
    const folder = folderOf(OLD);
    const slowly = "() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3)";
    const start = 'console.log("ready"); process.stdin.resume().on("end", write)';
    const runs = [NEW, other].map((texts) => spawn(process.execPath, script(folder, texts, slowly, start)));
    await Promise.all(runs.map(({ stdout }) => once(stdout, "data")));
    for (const { stdin } of runs) stdin.end();
    const codes = (await Promise.all(runs.map((run) => once(run, "exit")))).map(([status]) => status);
    expect(codes.toSorted()).toEqual([0, 1]);
    expect(readTree(folder)).toEqual(codes[0] === 0 ? NEW : { ...OLD, ...other });
  });
});
