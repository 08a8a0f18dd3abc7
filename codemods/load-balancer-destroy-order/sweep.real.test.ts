import { expect, test } from "vitest";
import { fixAndVerify } from "../../src/verify/fix.ts";
import { tools } from "../../testdata/harness/toolchain.ts";
import { readTree } from "../../testdata/harness/tree.ts";
import { sandbox } from "../../testdata/verify/sandbox.ts";
import { block } from "../testing/fix.ts";

/** A resource that notes its own destruction in `log`. */
const logged = (name: string, ...lines: string[]) =>
  block(
    `resource terraform_data ${name}`,
    ...lines,
    'provisioner "local-exec" {',
    "when = destroy",
    `command = "echo ${name} >>log"`,
    "}",
  );

/** In the real modules' shape: the nodes have `create_before_destroy`, and the gateway is behind no subnet. */
const STAND_INS = {
  "vpc/main.tf":
    block("variable public_subnets") +
    block("variable private_subnets") +
    ["public_subnets", "private_subnets", "igw_id"]
      .map((name) => logged(name) + block(`output ${name}`, `value = terraform_data.${name}.id`))
      .join("") +
    block("resource terraform_data route") +
    block("output vpc_arn", 'value = "arn:aws:ec2:eu-west-2:1:vpc/vpc-1"'),
  "eks/main.tf":
    block("variable cluster_name") +
    block("variable subnet_ids") +
    logged("cluster", "input = var.subnet_ids") +
    block(
      "resource terraform_data nodes",
      "input = terraform_data.cluster.id",
      "lifecycle { create_before_destroy = true }",
    ) +
    block("output cluster_name", "value = var.cluster_name"),
  "addons/main.tf": block("variable cluster_name") + block("variable enable_aws_load_balancer_controller"),
};

test.for(tools)("%s runs the sweep between the public modules' cluster and subnets", async (tool) => {
  const folder = `${import.meta.dirname}/../../testdata/load-balancer-destroy-order/sweep-public-modules`;
  const code = (side: string) =>
    readTree(`${folder}/${side}`)["main.tf"]!.replace(/"[\w-]+\/(?:[\w-]+-)?(\w+)\/aws"/g, '"./$1"');
  const name = "-var=name=$(echo a) 'b";
  const box = sandbox(tool, { ...STAND_INS, "main.tf": code("before") });
  box.apply(name);
  box.write({ "main.tf": code("after"), "sweep-load-balancers.sh": 'echo "$SWEEP_CLUSTER_NAME" >>log\n' });
  expect(box.tf("apply", "-auto-approve", "-no-color", name)).toContain("1 added, 0 changed, 0 destroyed");
  const { resources } = JSON.parse(box.read("terraform.tfstate"));
  expect(resources.find((one) => one.name === "route").instances[0].create_before_destroy).toBeUndefined();
  box.tf("destroy", "-auto-approve", name);
  const [first, second, ...rest] = box.read("log").trim().split("\n");
  expect([first, second, rest.length]).toEqual(["cluster", "$(echo a) 'b", 3]);
});

test.skipIf(tools.length === 0)("--verify accepts a new resource only where the fix declares it", async () => {
  const box = sandbox(tools[0]!, { "main.tf": block("resource terraform_data old") });
  box.apply();
  const verify = (declared: string) => {
    const run = ([first]) => {
      const additions = [{ path: first.file.path, block: 'resource "terraform_data" "new" {}', like: first.file }];
      const creates = [{ module: first.module, address: declared }];
      return [{ block: first, message: "It is alone.", fix: { edits: [], additions, creates } }];
    };
    const codemods = [{ id: "test/add", summary: "Adds a resource.", trigger: /old/, run }];
    return fixAndVerify({ cwd: box.dir, codemods, unsafeFixes: true }, { terraform: tools[0], dryRun: true });
  };
  expect(await verify("terraform_data.new")).toMatchObject({ errors: [], proofs: [{ creates: 1, pending: 0 }] });
  expect((await verify("terraform_data.other")).errors[0]?.message).toMatch(/was undone/);
});
