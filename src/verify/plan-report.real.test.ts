import { describe, expect, it } from "vitest";
import { supports, TOOLS, tools } from "../../testdata/harness/toolchain.ts";
import { sandbox } from "../../testdata/verify/sandbox.ts";
import { verifyPlan } from "./plan-report.ts";

const other = 'resource "terraform_data" "other" { input = "hunter2" }\n';
const counted = `${other}resource "terraform_data" "r" {\n count = 2\n input = ["a", "b"][count.index]\n}\n`;
const keyed = `${other}resource "terraform_data" "r" {\n for_each = toset(["a", "b"])\n input = each.key\n}\n`;
const move = (index, key) => `moved {\n  from = terraform_data.r[${index}]\n  to   = terraform_data.r["${key}"]\n}\n`;
const moves = move(0, "a") + move(1, "b");

describe.each(TOOLS)("%s", (tool) => {
  const test = it.skipIf(!tools.includes(tool));
  const verdict = async (code, ...args) => {
    const box = sandbox(tool, { "main.tf": counted });
    box.apply();
    box.write({ "main.tf": code });
    const result = await verifyPlan(box.plan(...args), "plan.json");
    expect(result.text).not.toContain("hunter");
    return result;
  };

  test("passes a plan that only moves", async () => {
    expect(await verdict(keyed + moves)).toEqual({ passed: true, text: "Passed: the plan only moves 2 instances.\n" });
  });

  test("offers the move that was missed", async () => {
    const { passed, text } = await verdict(keyed + move(0, "a"));
    expect(passed).toBe(false);
    expect(text).toContain('  terraform_data.r[1]: delete\n  terraform_data.r["b"]: create\n');
    expect(text).toContain(move(1, "b"));
  });

  test("lists updates and outputs by name alone", async () => {
    const { passed, text } = await verdict(`${counted.replace("hunter2", "hunter3")}output "o" { value = "hunter4" }`);
    expect(passed).toBe(false);
    expect(text).toContain("terraform_data.other: update (input, output)\n  output.o: create");
  });

  it.runIf(supports(tool, { terraform: "1.7", tofu: "1.10" }))("fails a plan that forgets", async () => {
    const lifecycle = "lifecycle {\n destroy = false\n}";
    const { passed, text } = await verdict(`${other}removed {\n from = terraform_data.r\n ${lifecycle}\n}`);
    expect([passed, text]).toEqual([false, expect.stringContaining("terraform_data.r[0]: forget")]);
  });

  test("fails a plan that imports", async () => {
    const { passed, text } = await verdict(
      `${counted}resource "terraform_data" "i" {}\nimport {\n to = terraform_data.i\n id = "x"\n}`,
    );
    expect([passed, text]).toEqual([false, expect.stringContaining("terraform_data.i: import")]);
  });

  test.each(["-target=terraform_data.r", "-refresh-only"])("fails a plan made with %s", async (flag) => {
    expect(await verdict(keyed + moves, flag)).toEqual({
      passed: false,
      text: expect.stringContaining("proves nothing"),
    });
  });

  // Older releases save no plan after an error.
  it.runIf(supports(tool, { terraform: "1.7" }))("fails a plan that stopped with an error", async () => {
    const broken = `${counted}resource "terraform_data" "bad" { input = tonumber(terraform_data.r[0].output) }`;
    expect(await verdict(broken)).toEqual({ passed: false, text: expect.stringContaining("stopped with an error") });
  });
});
