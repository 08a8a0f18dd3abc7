import { expect, test } from "vitest";
import { runCommand } from "../../../testdata/harness/command.ts";
import { readTree, repositoryOf } from "../../../testdata/harness/tree.ts";

const group = (name: string, port: number) => `resource "aws_security_group" "${name}" {
  dynamic "ingress" {
    for_each = [${port}]
    content {
      from_port = ingress.value
    }
  }
  timeouts {
    delete = "1m"
  }
}
`;

const stored = (name: string, port: number) => ({
  mode: "managed",
  type: "aws_security_group",
  name,
  instances: [{ attributes: { id: name, ingress: [{ from_port: port }] } }],
});

test("objects are told apart by their dynamic blocks, whatever their timeouts", async () => {
  const state = { version: 4, lineage: "one", serial: 1, resources: [stored("a", 22), stored("b", 80)] };
  const cwd = repositoryOf({ "main.tf": group("web", 80) + group("ssh", 22), "state.json": JSON.stringify(state) });
  await runCommand(["moves", "--state", "state.json"], cwd);
  const written = readTree(cwd)["moved.tf"];
  expect(written).toContain("from = aws_security_group.a\n  to   = aws_security_group.ssh");
  expect(written).toContain("from = aws_security_group.b\n  to   = aws_security_group.web");
});
