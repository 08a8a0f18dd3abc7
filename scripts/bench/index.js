// npm run bench -- [DIR...] [--module DIR] [--growth] [--rounds N]: times tfmod beside its peers. See docs/performance.md.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { GROWTH, realistic, repositoryOf } from "./generate.js";
import { compare, isInstalled, tfmod } from "./measure.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    module: { type: "string", multiple: true, default: [] },
    growth: { type: "boolean", default: false },
    rounds: { type: "string", default: "7" },
  },
});
const rounds = Number(options.rounds);
const given = (dir) => resolve(process.env.INIT_CWD ?? ".", dir);

function print(name, { ms, megabytes }, remark = "") {
  console.log(
    `  ${name.padEnd(40)}${ms.toFixed(0).padStart(7)} ms${`${megabytes ?? "?"}`.padStart(6)} MB  ${remark}`.trimEnd(),
  );
}

/** The first command is the peer, which is left out if it is not installed. */
function beside(cwd, [peerName, peer], others, repeats = rounds) {
  const hasPeer = isInstalled(peer[0]);
  const results = compare([...(hasPeer ? [peer] : []), ...Object.values(others)], cwd, repeats);
  const baseline = hasPeer ? results.shift() : undefined;
  if (baseline) print(peerName, baseline);
  else console.log(`  ${peer[0]} is not on PATH, so there is no ratio`);
  for (const [index, name] of Object.keys(others).entries()) {
    print(name, results[index], baseline && `${(results[index].ms / baseline.ms).toFixed(2)} x`);
  }
}

function benchRepository(root) {
  const files = readdirSync(root, { recursive: true }).filter(
    (name) => name.endsWith(".tf") && !name.includes(".terraform/"),
  );
  const texts = files.sort().map((name) => readFileSync(join(root, name), "utf8"));
  console.log(
    `${basename(root)}: ${files.length} files, ${texts.reduce((sum, text) => sum + text.split("\n").length - 1, 0)} lines`,
  );
  beside(root, ["terraform fmt -check -recursive", ["terraform", "fmt", "-check", "-recursive"]], {
    "tfmod check .": tfmod("check", "."),
    "tfmod fix --dry-run .": tfmod("fix", "--dry-run", "."),
  });
  // The middle one of the files that only declare plain resources.
  const plain = files.filter(
    (_, index) =>
      /^resource /m.test(texts[index]) && !/count|module|subnet|locals|variable|interface/.test(texts[index]),
  );
  const file = plain[plain.length >> 1];
  if (file)
    beside(
      root,
      ["node -e 0", [process.execPath, "-e", "0"]],
      { "tfmod check ONE-FILE": tfmod("check", file) },
      rounds * 3,
    );
}

function benchModule(dir) {
  const files = readdirSync(dir).filter((name) => name.endsWith(".tf"));
  console.log(`${basename(dir)}, as one module: ${files.length} files`);
  beside(dir, ["tflint", ["tflint"]], { "tfmod check *.tf": tfmod("check", ...files) }, rounds * 2);
}

function withGenerated(files, work) {
  const root = repositoryOf(files);
  try {
    return work(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function benchGrowth() {
  console.log("tfmod fix --dry-run, rename or moves, on ten times the input");
  for (const [name, [size, generate, command = ["fix"]]] of Object.entries(GROWTH)) {
    const [small, large] = [size, size * 10].map((n) =>
      withGenerated(generate(n), (root) => compare([tfmod(...command, "--dry-run")], root, 3)[0]),
    );
    print(`${name}: ${size}`, small);
    print(`${name}: ${size * 10}`, large, `${(large.ms / small.ms).toFixed(1)} x`);
  }
}

for (const dir of positionals) benchRepository(given(dir));
for (const dir of options.module) benchModule(given(dir));
if (options.growth) benchGrowth();
if (positionals.length + options.module.length === 0 && !options.growth) {
  withGenerated(realistic(100), (root) => {
    benchRepository(root);
    benchModule(join(root, "apps/app-0"));
  });
}
