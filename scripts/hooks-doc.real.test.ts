import fs from "node:fs";
import { expect, test } from "vitest";
import { run } from "../testdata/harness/toolchain.ts";

const page = fs.readFileSync(new URL("../docs/hooks.md", import.meta.url), "utf8");
const workflows = Array.from(page.matchAll(/```yaml\n(# \.github\/workflows\/.*?)```/gs), ([, text]) => text!);

test.skipIf(run("actionlint", ["-version"]).status !== 0)("the documented workflows pass actionlint", () => {
  expect(workflows).toHaveLength(2);
  for (const input of workflows) expect(run("actionlint", ["-"], { input })).toMatchObject({ status: 0, stdout: "" });
});
