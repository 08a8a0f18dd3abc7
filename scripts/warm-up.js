// node scripts/warm-up.js BUNDLE: runs a bundle on a sample, and writes its code cache to file descriptor 3.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import v8 from "node:v8";
import { loadBundle } from "../bin/bundle.js";

/** Everyday code, with something to fix. */
const SAMPLE = `variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

locals {
  queues = [{ name = "jobs", delay = 1 }, { name = "mail", delay = 2 }]
  tags   = merge({ Team = "web" }, { for zone in var.zones : zone => "yes" })
}

# One for each zone
resource "aws_subnet" "private" {
  count             = length(var.zones)
  availability_zone = "eu-west-2\${var.zones[count.index]}"
  tags              = local.tags
}

resource "aws_sqs_queue" "queue" {
  count         = length(var.zones) > 0 ? length(local.queues) : 0
  name          = local.queues[count.index].name
  delay_seconds = local.queues[count.index].delay
}

output "subnets" {
  value = aws_subnet.private[*].id
}
`;

const RUNS = {
  async prefilter({ answerFromText }) {
    writeFileSync("quiet.tf", 'resource "terraform_data" "quiet" {\n  input = "${var.a}-b" # c\n}\n');
    await answerFromText(["check", "quiet.tf"]);
  },
  async main({ main }) {
    await main(["check", "."]);
    await main(["fix", "--dry-run"]);
  },
};

// V8 rejects a cache that was made under other flags than those with which Node starts.
v8.setFlagsFromString = () => {};

const name = process.argv[2];
const bundle = loadBundle(name);
const dir = mkdtempSync(join(tmpdir(), "tfmod-warm-up-"));
try {
  process.chdir(dir);
  writeFileSync("main.tf", SAMPLE);
  await RUNS[name](bundle.exports);
} finally {
  process.chdir(tmpdir());
  rmSync(dir, { recursive: true });
}
writeFileSync(3, bundle.cache());
process.exitCode = 0;
