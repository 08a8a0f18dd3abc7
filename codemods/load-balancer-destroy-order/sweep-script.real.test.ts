import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { hasMoto } from "../../testdata/harness/moto.ts";
import { runAsync } from "../../testdata/harness/toolchain.ts";
import { scratch } from "../../testdata/harness/tree.ts";
import { type Account, type AwsObject, serveAws } from "../testing/aws-mock.ts";

const SCRIPT = path.join(import.meta.dirname, "sweep-load-balancers.sh");
const OURS = { "elbv2.k8s.aws/cluster": "shop" };

/** Runs the script with programs of these names and texts first on PATH. `sleep` returns at once. */
function sweep(env: object, programs: Record<string, string> = {}) {
  const cwd = scratch();
  for (const [name, text] of Object.entries({ sleep: "", ...programs })) {
    fs.writeFileSync(path.join(cwd, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }
  const defaults = { SWEEP_CLUSTER_NAME: "shop", SWEEP_VPC_ARN: "arn:aws:ec2:eu-west-2:111111111111:vpc/vpc-1" };
  return runAsync("/bin/sh", [SCRIPT], { cwd, env: { ...defaults, PATH: `${cwd}:${process.env.PATH}`, ...env } });
}

describe.skipIf(process.platform === "win32")("with a stand-in for the aws program", () => {
  const NEVER = { aws: "echo called >&2; exit 1" };

  test("stops where there is no such program", async () => {
    expect(await sweep({ PATH: scratch() })).toMatchObject({ status: 1, stderr: expect.stringMatching(/not on PATH/) });
  });

  test.each(["", "shop*", "a' || 'b", "$(echo shop)", "--region", "shop\nother", "file://shop", "shöp"])(
    "asks nothing for a cluster named %j, which EKS does not allow",
    async (name) => {
      const stdout = "Nothing is swept: no EKS cluster can have that name.\n";
      expect(await sweep({ SWEEP_CLUSTER_NAME: name }, NEVER)).toEqual({ status: 0, stdout, stderr: "" });
    },
  );

  test.each(["vpc-1", "arn:aws:ec2:eu-west-2:1:vpc/*", "arn:aws:ec2::1:vpc/vpc-1"])(
    "stops at the ARN %s",
    async (arn) => {
      const stderr = "The sweep stopped: SWEEP_VPC_ARN is not the ARN of a VPC.\n";
      expect(await sweep({ SWEEP_VPC_ARN: arn }, NEVER)).toEqual({ status: 1, stdout: "", stderr });
    },
  );

  const failing = (code: string, call: string) =>
    `echo "An error occurred (${code}) when calling the ${call} operation" >&2; exit 254`;
  const aws = (cases: string) => ({
    aws: `case $2 in ${cases} ;; get-caller-identity) echo 111111111111 ;;
      describe-cluster) ${failing("ResourceNotFoundException", "DescribeCluster")} ;;
      describe-load-balancers) echo a ;; describe-tags) echo 1 ;; esac`,
  });

  test.each([
    ["get-caller-identity", "ExpiredToken", "GetCallerIdentity"],
    // What is not found here is a role, and not the cluster.
    ["describe-cluster", "ResourceNotFoundException", "GetRoleCredentials"],
    ["describe-load-balancers", "AccessDenied", "DescribeLoadBalancers"],
    ["describe-tags", "Throttling", "DescribeTags"],
    ["describe-security-groups", "UnauthorizedOperation", "DescribeSecurityGroups"],
    ["delete-load-balancer", "OperationNotPermitted", "DeleteLoadBalancer"],
  ])("stops, with nothing deleted, when %s fails with %s", async (command, code, call) => {
    const result = await sweep({}, aws(`${command}) ${failing(code, call)}`));
    expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(code) });
  });

  test("passes over a load balancer that Terraform deletes meanwhile", async () => {
    const result = await sweep({}, aws(`describe-tags) ${failing("LoadBalancerNotFound", "DescribeTags")}`));
    expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  test("gives up on an interface that stays", async () => {
    const result = await sweep({}, aws("describe-network-interfaces) echo eni-1"));
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/10 minutes.*eni-1/) });
  });
});

// Where there is moto, there is the AWS CLI too, with credentials that mean nothing.
describe.skipIf(!hasMoto)("with the AWS CLI", () => {
  const object = (kind: AwsObject["kind"], id: string, tags = {}, more = {}): AwsObject => ({
    kind,
    id,
    vpc: "vpc-1",
    tags,
    ...more,
  });
  const run = async (settings: Partial<Account>) => {
    const account: Account = {
      id: "111111111111",
      cluster: [404, "ResourceNotFoundException"],
      interfaces: 0,
      objects: [object("balancer", "ours", OURS)],
      ...settings,
    };
    const { url, requests } = await serveAws(account);
    return { ...(await sweep({ AWS_ENDPOINT_URL: url })), requests, left: account.objects.map(({ id }) => id) };
  };

  test.each([
    [0, /still exists/, { cluster: [200] }],
    [1, /AccessDeniedException/, { cluster: [403, "AccessDeniedException"] }],
    [1, /in account 222222222222/, { id: "222222222222" }],
  ])("deletes nothing, exits %s and says %s", async (expected, message, settings) => {
    const { status, stdout, stderr, left } = await run(settings);
    expect([status, left]).toEqual([expected, ["ours"]]);
    expect(stdout + stderr).toMatch(message);
  });

  test("deletes what is the cluster's, on every page, in the VPC's region, and nothing else", async () => {
    const kept = [
      object("balancer", "other-vpc", OURS, { vpc: "vpc-12" }),
      object("balancer", "other-cluster", { "elbv2.k8s.aws/cluster": "shop-2", Name: "shop" }),
      object("classic", "classic-other-vpc", OURS, { vpc: "vpc-12" }),
      object("classic", "shared", { "kubernetes.io/cluster/shop": "shared", "kubernetes.io/cluster/other": "owned" }),
      object("target", "target-other-vpc", OURS, { vpc: "vpc-12" }),
      object("target", "untagged"),
      object("group", "sg-other-vpc", OURS, { vpc: "vpc-12" }),
      object("group", "sg-other-cluster", { "eks:eks-cluster-name": "sho" }),
      object("group", "sg-untagged"),
    ];
    const swept = [
      object("balancer", "ours", OURS),
      object("classic", "classic", { "kubernetes.io/cluster/shop": "owned" }),
      object("target", "target", { "eks:eks-cluster-name": "shop" }, { errors: ["ResourceInUse"] }),
      object("group", "sg-ours", OURS, { errors: ["DependencyViolation"] }),
    ];
    const { status, stderr, left, requests } = await run({ objects: [...kept, ...swept], interfaces: 1 });
    expect([status, stderr, left]).toEqual([0, "", kept.map(({ id }) => id)]);
    expect(new Set(requests.map(({ region }) => region))).toEqual(new Set(["eu-west-2"]));
    const actions = requests.map(({ action }) => action);
    expect(actions.slice(actions.indexOf("DeleteLoadBalancer"))).toEqual([
      ...Array(2).fill("DeleteLoadBalancer"),
      ...Array(3).fill("DescribeNetworkInterfaces"),
      ...Array(2).fill("DeleteTargetGroup"),
      ...Array(2).fill("DeleteSecurityGroup"),
    ]);
  }, 600_000);
});
