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

it("fails deferred changes and provider actions", () => {
  expect(verify({})).toEqual({ passed: true, text: "Passed: the plan changes nothing.\n" });
  expect(verify({ deferred_changes: [{}] })).toEqual({ passed: false, text: expect.stringContaining("defers") });
  expect(verify({ action_invocations: [{ address: "action.t.a" }] }).text).toContain("action.t.a: run");
});

it("offers no move where the values differ or fit several objects", () => {
  const resource_changes = [
    change("t.a[0]", "delete", { size: 1 }),
    change("t.a[1]", "delete", { size: 1 }),
    change("t.a[2]", "delete", { size: 2 }),
    change('t.a["x"]', "create", { size: 1 }),
    change('t.a["y"]', "create", { size: 3 }),
  ];
  expect(verify({ resource_changes })).toEqual({ passed: false, text: expect.not.stringContaining("moved {") });
});

it("refuses a state, and a plan whose changes it cannot read", () => {
  expect(() => verifyPlan(Buffer.from('{"format_version":"1.0","values":{}}'), "p")).toThrow(/not a plan/);
  expect(() => verify({ resource_changes: [{ mode: "managed", address: "t.a" }] })).toThrow(/damaged/);
  expect(() => verify({ format_version: "2.0" })).toThrow(/newer/);
});
