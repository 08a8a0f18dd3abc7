import { expect, it } from "vitest";
import { verifyPlan } from "./plan-report.ts";

const verify = (fields) =>
  verifyPlan(Buffer.from(JSON.stringify({ format_version: "1.2", errored: false, ...fields })), "p");
const change = (address, action, values) => ({
  address,
  mode: "managed",
  type: "t",
  change: { actions: [action], [action === "delete" ? "before" : "after"]: values },
});

it("fails deferred changes and provider actions", async () => {
  expect(await verify({})).toEqual({ passed: true, text: "Passed: the plan changes nothing.\n" });
  expect(await verify({ deferred_changes: [{}] })).toEqual({ passed: false, text: expect.stringContaining("defers") });
  expect((await verify({ action_invocations: [{ address: "action.t.a" }] })).text).toContain("action.t.a: run");
});

it("offers no move where the values differ or fit several objects", async () => {
  const resource_changes = [
    change("t.a[0]", "delete", { size: 1 }),
    change("t.a[1]", "delete", { size: 1 }),
    change("t.a[2]", "delete", { size: 2 }),
    change('t.a["x"]', "create", { size: 1 }),
    change('t.a["y"]', "create", { size: 3 }),
  ];
  expect(await verify({ resource_changes })).toEqual({ passed: false, text: expect.not.stringContaining("moved {") });
  resource_changes.push(change('t.a["z"]', "create", { size: 2 }));
  expect((await verify({ resource_changes })).text).toContain('from = t.a[2]\n  to   = t.a["z"]');
});

it("refuses a state, and a plan whose changes it cannot read", async () => {
  await expect(verifyPlan(Buffer.from('{"format_version":"1.0","values":{}}'), "p")).rejects.toThrow(/not a plan/);
  await expect(verify({ resource_changes: [{ mode: "managed", address: "t.a" }] })).rejects.toThrow(/damaged/);
  await expect(verify({ format_version: "2.0" })).rejects.toThrow(/newer/);
});
