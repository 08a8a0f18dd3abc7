import path from "node:path";
import { expect, test, vi } from "vitest";
import { checkSyntax } from "../hcl/reference-parser.ts";
import { SourceError } from "../hcl/source-error.ts";
import { addToLifecycle } from "../refactor/edits/block-edits.ts";
import { analyzeWith, brief, codemodOf, editOf, fixTree, folderOf, old, rename } from "./testing/samples.ts";

vi.mock("../hcl/reference-parser.ts", { spy: true });

const addition = (block, text) => ({ path: path.join(block.module.dir, "moved.tf"), block: text, like: block.file });

test("a codemod works on what those before it made", async () => {
  const copy = codemodOf("copy", "COPY", (block) => ({ edits: [editOf(block, '"COPY"', '"old"')] }));
  const every = codemodOf("every", '"old"', ({ file, range, text }) => ({
    edits: [{ file, start: range.start, end: range.end, text: text.replaceAll("old", "new") }],
  }));
  const { findings, changes } = await fixTree({ "main.tf": old("a", 'w = "COPY"') }, [copy, every]);
  expect(findings).toEqual(["main.tf x.a fixable", "main.tf x.a fixable"]);
  expect(changes["main.tf"]).toBe('resource "x" "a" {\n  v = "new"\n  w = "new"\n}\n');
});

test("identical edits and additions count once, and additions keep their order", async () => {
  const codemod = codemodOf("shared", '"old"', (block) => ({
    edits: [editOf(block, "old", "new"), editOf(block.module.declaration("local.n"), "1", "2")],
    additions: [addition(block, "shared {}"), addition(block, `${block.name} {}`)],
  }));
  const { changes } = await fixTree({ "main.tf": old("a") + old("b"), "l.tf": "locals {\n  n = 1\n}\n" }, [codemod]);
  expect(changes).toMatchObject({ "l.tf": "locals {\n  n = 2\n}\n", "moved.tf": "shared {}\n\na {}\n\nb {}\n" });
});

test("fixes that overlap go in further passes", async () => {
  const codemod = codemodOf("mark", '"old"', (block) => ({
    edits: [editOf(block, "old", "new"), ...addToLifecycle(block.module.declaration("x.z"), `${block.name} = 1`)],
  }));
  const tree = { "main.tf": old("a") + old("b") + old("c"), "z.tf": 'resource "x" "z" {\n}\n' };
  const { findings, changes } = await fixTree(tree, [codemod]);
  expect(findings).toEqual(["a", "b", "c"].map((name) => `main.tf x.${name} fixable`));
  expect(changes["z.tf"]).toBe('resource "x" "z" {\n  lifecycle {\n    a = 1\n    b = 1\n    c = 1\n  }\n}\n');
});

test("a codemod that always offers its fix gets it once for each block", async () => {
  const codemod = codemodOf("again", '"old"', (block) => ({
    edits: [editOf(block.module.declaration("local.n"), "[", `["${block.name}", `)],
  }));
  const { changes } = await fixTree({ "main.tf": old("a") + old("b"), "l.tf": "locals {\n  n = [0]\n}\n" }, [codemod]);
  expect(changes).toEqual({ "l.tf": 'locals {\n  n = ["b", "a", 0]\n}\n' });
});

test("findings follow what the later run says", async () => {
  const refusal = { reason: "no", nextStep: "None." };
  const run = (blocks) =>
    blocks.map((block) => {
      const isWilling = (block.name === "unlocked") === block.text.includes('"new"');
      return { block, message: "m", ...(isWilling ? { fix: { edits: [editOf(block, "v =", "w =")] } } : { refusal }) };
    });
  const fickle = { id: "fickle", summary: "", trigger: /v =/, run };
  const cwd = folderOf({ "main.tf": old("locked") + old("unlocked") });
  const analysis = await analyzeWith(cwd, {}, [rename, fickle]);
  const own = ({ findings }) =>
    findings.filter(({ codemod }) => codemod === "fickle").map((one) => [one.line, one.status]);
  expect(own(analysis)).toEqual([
    [1, "fixable"],
    [4, "manual"],
  ]);
  expect(own(await analysis.fixAll())).toEqual([
    [1, "manual"],
    [4, "fixable"],
  ]);
});

test("a file that ends as it began is no change", async () => {
  const same = codemodOf("same", '"old"', (block) => ({ edits: [editOf(block, "old", "old")] }));
  expect((await fixTree({ "main.tf": old("a") }, [same])).changes).toEqual({});
});

test("the reference parser runs only for a write, and drops only the fixes that touch the module it rejects", async () => {
  const cwd = folderOf({ "a/main.tf": `${old("a")}# rejected\n`, "b/main.tf": old("b") });
  vi.mocked(checkSyntax).mockImplementation(async (file, text) => {
    if (text.includes("rejected")) throw new SourceError(file, "no good");
  });
  const analysis = await analyzeWith(cwd);
  expect((await analysis.fixAll()).changes).toHaveLength(2);
  expect(checkSyntax).not.toHaveBeenCalled();
  expect(brief(cwd, await analysis.fixAll({ forWrite: true }))).toEqual({
    findings: ["a/main.tf x.a module-has-errors", "b/main.tf x.b fixable"],
    errors: ["a/main.tf: no good"],
    changes: { "b/main.tf": old("b").replace("old", "new") },
  });
});
