// node scripts/warm-up.js BUNDLE: runs a bundle on a sample, and writes its code cache to file descriptor 3.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import v8 from "node:v8";
import { loadBundle } from "../bin/bundle.js";

/** Everyday code, with lists to key and AWS orderings to fix. */
const SAMPLE = new URL("warm-up-sample", import.meta.url);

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
  cpSync(SAMPLE, dir, { recursive: true });
  await RUNS[name](bundle.exports);
} finally {
  process.chdir(tmpdir());
  rmSync(dir, { recursive: true });
}
writeFileSync(3, bundle.cache());
process.exitCode = 0;
