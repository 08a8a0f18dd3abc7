import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { analyze } from "../../src/engine/analyze.ts";
import { commitAll, repositoryOf, writeTree } from "../../testdata/harness/tree.ts";
import { counted, fixIn, variable } from "./testing/outcome.ts";

const ZONE = "local.zones[count.index]";
const [FIRST, MIDDLE] = ['"za", ', '"zb", '];
const DISKS = 'disks = ["sde", "sdf", "sdg", "sdh", "sdi"]';
const cut = (bits, number) => `cidrsubnet("10.0.0.0/16", ${bits}, ${number})`;
const byZone = (value) => counted("length(local.zones)", `{ zone = ${ZONE}, value = ${value} }`);
const bySubnet = (value) =>
  counted("length(local.subnets)", `{ availability_zone = local.subnets[count.index].zone, cidr_block = ${value} }`);

/** What the fix says of the block, and whether `check` fails once some text is removed from the fixed code. */
async function afterRemoving(text, local, code) {
  const cwd = repositoryOf({ "main.tf": `locals {\n  zones = ["za", "zb", "zc"]\n  ${local}\n}\n${code}` });
  const { findings, changes } = await fixIn(cwd);
  writeTree(cwd, Object.fromEntries(changes.map((change) => [path.relative(cwd, change.path), change.after])));
  commitAll(cwd);
  const fixed = fs.readFileSync(path.join(cwd, "main.tf"), "utf8");
  expect(fixed).toContain("for_each");
  writeTree(cwd, { "main.tf": fixed.replace(text, "") });
  const later = await analyze({ cwd, only: ["count-to-for-each"], env: {} });
  return {
    fixed,
    isPartial: findings.some(({ isPartial }) => isPartial),
    hasAlarm: later.findings.some(({ isUrgent }) => isUrgent),
  };
}

test.each([
  [
    "a spread",
    MIDDLE,
    'names = ["p", "q", "r", "s"]',
    counted("length(local.names)", "{ name = local.names[count.index], zone = element(local.zones, count.index) }"),
  ],
  ["a longer list", '"sdg", ', 'disks = ["sdf", "sdg", "sdh", "sdi"]', byZone("local.disks[count.index]")],
  ["the rest of a longer list", '"sdg", ', DISKS, byZone("local.disks[count.index + 1]")],
  ["index()", MIDDLE, "", byZone(`80 + index(local.zones, ${ZONE})`)],
  ["the first item", FIRST, "", byZone("local.zones[0]")],
  ["a length in a local", MIDDLE, "offset = 2 * length(local.zones)", byZone(cut(8, "count.index + local.offset"))],
  [
    "a second list in a loop",
    MIDDLE,
    'ranges = ["p", "q", "r"]\n  subnets = [for i, zone in local.zones : { zone = zone, note = local.ranges[i] }]',
    counted(
      "length(local.subnets)",
      "{ name = local.subnets[count.index].zone, note = local.subnets[count.index].note }",
    ),
  ],
])("%s leaves the block partly fixed, and the alarm on", async (_, text, local, code) => {
  expect(await afterRemoving(text, local, code)).toMatchObject({ isPartial: true, hasAlarm: true });
});

test.each([
  ["a map", `ranges = { for i, zone in local.zones : zone => ${cut(8, "i")} }`, byZone(`local.ranges[${ZONE}]`)],
  [
    "a field",
    "subnets = [for i, zone in local.zones : { zone = zone, n = i }]",
    bySubnet(cut(8, "local.subnets[count.index].n")),
  ],
])("a number that comes through %s is pinned", async (_, local, code) => {
  expect(await afterRemoving(MIDDLE, local, code)).toMatchObject({ isPartial: false, hasAlarm: false });
});

test("a prefix length that is made from the list's length leaves room for the pinned numbers", async () => {
  const { fixed } = await afterRemoving(MIDDLE, "", byZone(cut("ceil(log(length(local.zones), 2))", "count.index")));
  expect(fixed).toContain("ceil(log(length(local.zone_order), 2))");
});

test("an index that skips the start of a longer list is pinned", async () => {
  expect((await afterRemoving(MIDDLE, DISKS, byZone("local.disks[count.index + 1]"))).hasAlarm).toBe(false);
});

test("a length stays as it is where a shorter list could pass the guard with the default's pinned order", async () => {
  const { changes } = await fixIn(
    repositoryOf({
      "main.tf":
        variable("zones", 'default = ["a", "b", "c"]') +
        counted("length(var.zones)", "{ zone = var.zones[count.index], n = count.index + length(var.zones) }"),
      "dev.tfvars": 'zones = ["a", "b"]\n',
    }),
  );
  expect(changes.map(({ after }) => after).join("")).toContain("index(local.zone_order, each.key) + length(var.zones)");
});
