import { describe, expect, test } from "vitest";
import { actionsOf, assertOrder, changedOutputs, plannedObjects, Terraform, unformatted } from "./terraform.ts";
import { TOOLS, tools } from "./toolchain.ts";
import { scratch, writeTree } from "./tree.ts";

const configuration = (repetition: string, item: string) => `variable "names" {
  type = list(string)
}

resource "terraform_data" "first" {}

resource "terraform_data" "item" {
  ${repetition}

  input      = "\${terraform.workspace}-\${${item}}"
  depends_on = [terraform_data.first]
}

output "inputs" {
  value = [for item in terraform_data.item : item.input]
}
`;

for (const tool of TOOLS) {
  describe.skipIf(!tools.includes(tool))(tool, () => {
    test("the driver sees a missed move, a reordered output, a wrong order and bad layout", async () => {
      const dir = scratch();
      writeTree(dir, { "main.tf": configuration("count = length(var.names)", "var.names[count.index]") });
      const terraform = new Terraform(tool, dir, { workspace: "blue", vars: { names: '["b","a"]' } });
      await terraform.init();
      const events = await terraform.apply();
      assertOrder(events, ["create terraform_data.first", "create terraform_data.item"]);
      expect(() => assertOrder(events, ["create terraform_data.item", "create terraform_data.first"])).toThrow();
      expect(() => assertOrder(events, ["create misspelt", "create terraform_data.item"])).toThrow();

      writeTree(dir, {
        "main.tf": configuration("for_each = toset(var.names)", "each.value"),
        "moved.tf": 'moved {\n  from = terraform_data.item[0]\n  to = terraform_data.item["b"]\n}\n',
      });
      const plan = await terraform.plan();
      expect(actionsOf(plan)).toEqual(['create terraform_data.item["a"]', "delete terraform_data.item[1]"]);
      expect(changedOutputs(plan)).toEqual(["inputs"]);
      expect(await unformatted(tool, dir)).toEqual(["moved.tf"]);

      const fresh = await terraform.plan({ fromEmptyState: true });
      expect(actionsOf(fresh)).toHaveLength(3);
      expect(plannedObjects(fresh).join()).toMatch(/blue-a.*blue-b/);
    });
  });
}
