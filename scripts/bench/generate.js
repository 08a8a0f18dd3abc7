import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "tfmod-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const range = (length) => Array.from({ length }, (_, index) => index);
const names = (length, prefix = "name") =>
  JSON.stringify(range(length).map((n) => `${prefix}-${n}`)).replaceAll(",", ", ");
const blocks = (length, block) => range(length).map(block).join("\n");

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost"];
  return execFileSync("git", [...identity, ...args], { cwd, stdio: "pipe", encoding: "utf8", maxBuffer: Infinity });
}

/** A temporary git repository that holds the files, committed. It is deleted on exit. */
export function repositoryOf(files) {
  const root = mkdtempSync(join(scratch, "repository-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  git(root, "init", "-q");
  git(root, "add", "-A");
  git(root, "commit", "-qm", "bench");
  return root;
}

function service(id) {
  return `# Service ${id}
resource "aws_security_group" "service_${id}" {
${id.endsWith("0") ? "  count       = var.enabled ? 1 : 0\n" : ""}  name        = "\${var.name}-service-${id}"
  description = "Traffic for service ${id}"
  vpc_id      = var.vpc_id

  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = [for zone in range(3) : cidrsubnet("10.0.0.0/16", 8, zone)]
  }

  tags = merge(local.tags, { Service = "${id}" })
}

resource "aws_iam_role" "service_${id}" {
  name = "\${var.name}-service-${id}"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}
`;
}

const queues = (name, list) => `resource "aws_sqs_queue" "${name}" {
  count = length(${list})
  name  = ${list}[count.index]
}
`;

const QUEUE_MODULE = `variable "names" {
  type = list(string)
}

${queues("queue", "var.names")}
output "arns" {
  value = aws_sqs_queue.queue[*].arn
}
`;

const call = (name, source) => `module "${name}" {\n  source = "${source}"\n  names  = ${names(3, name)}\n}\n`;

/** Application roots in the proportions of public repositories: mostly plain blocks, some toggles, a few lists. */
export function realistic(roots) {
  const files = { "modules/queues/main.tf": QUEUE_MODULE };
  for (const root of range(roots)) {
    const variables = { name: `"app-${root}"`, vpc_id: '"vpc-1"', enabled: "true" };
    files[`apps/app-${root}/variables.tf`] = Object.entries(variables)
      .map(([name, value]) => `variable "${name}" {\n  description = "The ${name}."\n  default     = ${value}\n}\n`)
      .join("\n");
    files[`apps/app-${root}/locals.tf`] =
      `locals {\n  tags   = { Application = var.name }\n  queues = ${names(4)}\n}\n`;
    for (const file of range(20))
      files[`apps/app-${root}/service-${file}.tf`] = blocks(4, (n) => service(`${file}_${n}`));
    if (root % 8 === 0)
      files[`apps/app-${root}/queues.tf`] =
        `${queues("own", "local.queues")}\n${call("shared", "../../modules/queues")}`;
  }
  return files;
}

function stateWith(length, policyLength = 10_000) {
  const attributes = (n) => ({ name: `name-${n}`, policy: "x".repeat(policyLength) });
  const instances = range(length).map((n) => ({ index_key: n, schema_version: 0, attributes: attributes(n) }));
  const resources = [{ mode: "managed", type: "aws_sqs_queue", name: "queue", provider: "aws", instances }];
  return JSON.stringify({
    version: 4,
    terraform_version: "1.9.0",
    serial: 1,
    lineage: "bench",
    outputs: {},
    resources,
  });
}

const listed = (length) => `locals {\n  names = ${names(length)}\n}\n\n${queues("queue", "local.names")}`;

const oldMoves = (length) =>
  blocks(length, (n) => `moved {\n  from = aws_sqs_queue.old_${n}\n  to   = aws_sqs_queue.queue[${n}]\n}\n`);

/** Terragrunt units that run one module, each with a list of its own. */
function units(length) {
  const unit = (n) => `include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules/queues"
}

inputs = {
  names = ${names(3, `unit-${n}`)}
}
`;
  return {
    "modules/queues/main.tf": QUEUE_MODULE,
    "live/root.hcl": 'inputs = {\n  region = "eu-west-2"\n}\n',
    ...Object.fromEntries(range(length).map((n) => [`live/unit-${n}/terragrunt.hcl`, unit(n)])),
  };
}

/** Inputs that grow in one way each, with the smaller of the two sizes that are compared. */
export const GROWTH = {
  units: [100, units],
  "moves in the code": [500, (length) => ({ "main.tf": `${listed(length)}\n${oldMoves(length)}` })],
  "moves to prune": [
    500,
    (length) => ({ "main.tf": listed(length), "moved.tf": oldMoves(length), "state.json": stateWith(length, 0) }),
    ["prune", "--state", "state.json"],
  ],
  "instances to match": [1_000, rekeyed, ["moves", "--state", "state.json"]],
  "roots of 22 files": [20, realistic],
  instances: [2_000, (length) => ({ "main.tf": listed(length) })],
  "counted blocks": [
    200,
    (length) => ({ "main.tf": `${listed(3)}\n${blocks(length, (n) => queues(`queue_${n}`, "local.names"))}` }),
  ],
  references: [
    1_000,
    (length) => ({
      "main.tf": `${listed(3)}\n${blocks(length, (n) => `output "arn_${n}" {\n  value = aws_sqs_queue.queue[${n % 3}].arn\n}\n`)}`,
    }),
  ],
  callers: [
    300,
    (length) => ({
      "modules/queues/main.tf": QUEUE_MODULE,
      ...Object.fromEntries(
        range(length).map((n) => [`apps/app-${n >> 1}/call-${n}.tf`, call(`queues_${n}`, "../../modules/queues")]),
      ),
    }),
  ],
  "renamed blocks": [
    500,
    (length) => ({
      "main.tf": blocks(
        length,
        (n) => `resource "terraform_data" "a_${n}" {\n  input = ${n > 0 ? `terraform_data.a_${n - 1}.id` : 0}\n}\n`,
      ),
    }),
    ["rename", "--pattern", "^a", "b"],
  ],
  "state (10 kB each)": [1_000, (length) => ({ "main.tf": listed(length), "terraform.tfstate": stateWith(length) })],
};

/** Three blocks that were given `for_each` by hand, with the state from before. One is told apart only by its readers. */
function rekeyed(instances) {
  const names = Array.from({ length: Math.ceil(instances / 3) }, (_, index) => `name-${index}`);
  const stored = (type, attributesOf) => ({
    mode: "managed",
    type,
    name: "this",
    instances: names.map((name, index) => ({
      index_key: index,
      attributes: { id: `${type}-${index}`, ...attributesOf(name, index) },
    })),
  });
  const resources = [
    stored("aws_subnet", (name) => ({ tags: { Name: name } })),
    stored("aws_eip", () => ({ domain: "vpc" })),
    stored("aws_nat_gateway", (_, index) => ({ subnet_id: `aws_subnet-${index}`, allocation_id: `aws_eip-${index}` })),
  ];
  const block = (type, lines) => `resource "${type}" "this" {\n  for_each = toset(local.names)\n${lines}\n}\n`;
  return {
    "state.json": JSON.stringify({ version: 4, lineage: "bench", serial: 1, resources }),
    "names.json": JSON.stringify(names),
    "main.tf": [
      'locals {\n  names = jsondecode(file("names.json"))\n}\n',
      block("aws_subnet", "  tags = { Name = each.key }"),
      block("aws_eip", '  domain = "vpc"'),
      block(
        "aws_nat_gateway",
        "  subnet_id = aws_subnet.this[each.key].id\n  allocation_id = aws_eip.this[each.key].id",
      ),
    ].join("\n"),
  };
}
