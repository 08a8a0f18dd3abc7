import { describe, expect, test } from "vitest";
import { analyze } from "../../src/engine/analyze.ts";
import { actionsOf, Terraform } from "../../testdata/harness/terraform.ts";
import { TOOLS, tools } from "../../testdata/harness/toolchain.ts";
import { repositoryOf, writeTree } from "../../testdata/harness/tree.ts";
import { block } from "../testing/fix.ts";

const BY_ZONE = "for_each = { for i, zone in local.zones : zone => i }";

const BLOCKS = Object.entries({
  cut: [BY_ZONE, 'cidrsubnet("10.0.0.0/16", 8, each.value)'],
  offset: [BY_ZONE, "each.value + length(local.zones)"],
  spread: [BY_ZONE, 'element(["x", "y"], each.value)'],
  pinned: [BY_ZONE, 'index(distinct(concat(["a", "b", "c"], local.zones)), each.key)'],
  unread: [BY_ZONE, "each.key"],
  neighbour: [BY_ZONE, "element([for zone in local.zones : terraform_data.unread[zone].id], each.value + 1)"],
  first: [BY_ZONE, "terraform_data.unread[local.zones[0]].id"],
  first_element: [BY_ZONE, "element([for zone in local.zones : terraform_data.unread[zone].id], 0)"],
  earlier: [BY_ZONE, "slice(local.zones, 0, each.value)"],
  ranged: [BY_ZONE, "[for i in range(each.value) : local.zones[i]]"],
  sliced: ["count = length(local.zones)", "slice(local.zones, count.index, count.index + 1)"],
  numbered: ["for_each = { for i, zone in local.zones : i => zone }", "each.value"],
}).map(([name, [repeat, value]]) => block(`resource terraform_data ${name}`, repeat, `triggers_replace = ${value}`));

const tree = (zones) => ({
  ".gitignore": "*.tfstate*\n*plan*\n",
  "main.tf": block("locals", `zones = ${JSON.stringify(zones)}`) + BLOCKS.join(""),
});

for (const tool of TOOLS) {
  describe.skipIf(!tools.includes(tool))(tool, () => {
    test("replaces an instance in just the blocks that are reported as shifted", async () => {
      const cwd = repositoryOf(tree(["a", "b", "c"]));
      const deployment = new Terraform(tool, cwd);
      await deployment.apply();
      for (const zones of ["ac", "abcd", "axbc", "bac"]) {
        writeTree(cwd, tree([...zones]));
        const replaced = actionsOf(await deployment.plan()).flatMap((step) => /^replace ([^[]+)/.exec(step)?.[1] ?? []);
        const { findings } = await analyze({ cwd, only: ["count-to-for-each"], env: {} });
        // A block that can be converted is reported as fixable, with a note on the shift.
        const reported = findings.filter(({ isUrgent, notes }) => isUrgent || /\bshifts\b/.test(notes.join()));
        expect(new Set(reported.map(({ address }) => address)), zones).toEqual(new Set(replaced));
      }
    });
  });
}
