// npm run bench -- [REPOSITORY...] [--module DIR] [--edit FILE] [--only PART] [--rounds N]. See docs/performance.md.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { benchEditor } from "./editor.js";
import { GROWTH, realistic, repositoryOf } from "./generate.js";
import { BARE_NODE, beside, tfmod } from "./measure.js";
import * as bench from "./repository.js";

const PARTS = ["check", "write", "folder", "refactorings", "hook", "module", "small", "editor", "growth"];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    module: { type: "string", multiple: true, default: [] },
    edit: { type: "string", multiple: true, default: [] },
    only: { type: "string", multiple: true, default: PARTS },
    rounds: { type: "string", default: "3" },
  },
});
const unknown = options.only.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`--only takes one of ${PARTS.join(", ")}`);

/** The runs of a command that takes seconds. Shorter ones get more. */
const rounds = Number(options.rounds);
const given = (paths) => paths.map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const [roots, modules, edited] = [given(positionals), given(options.module), given(options.edit)];
if (roots.length === 0) {
  roots.push(repositoryOf(realistic(100)));
  modules.push(join(roots[0], "apps/app-0"));
  edited.push(join(roots[0], "apps/app-0/queues.tf"));
}

/** Whether a part is wanted. If so, its heading is printed. */
function starts(part, heading) {
  if (options.only.includes(part) && heading) console.log(heading);
  return options.only.includes(part);
}

const repositories = roots.map(bench.readRepository).sort((a, b) => b.lines - a.lines);
const [fmt] = repositories.map((repository) => {
  const heading = `${basename(repository.root)}: ${repository.texts.size} files, ${repository.lines} lines`;
  return starts("check", heading) ? bench.benchCheck(repository, rounds) : undefined;
});

const largest = bench.cloneOf(repositories[0]);
const folders = modules
  .map((dir) => relative(repositories[0].root, dir).replaceAll(sep, "/"))
  .filter((folder) => folder !== "" && !folder.startsWith(".."));
if (starts("write", "A write, in the largest repository")) bench.benchWrite(largest, rounds);
for (const folder of folders) if (starts("folder", "One folder of it")) bench.benchFolder(largest, folder, rounds * 3);
if (folders[0] && starts("refactorings", `Refactorings that write, in ${folders[0]}, against terraform fmt`))
  bench.benchRefactorings(largest, folders[0], fmt, rounds);
if (starts("hook")) bench.benchHook(largest, rounds * 7);

for (const dir of modules) {
  const check = {
    ...tfmod("check", ...readdirSync(dir).filter((name) => name.endsWith(".tf"))),
    name: "tfmod check *.tf",
  };
  if (starts("module", `The module ${basename(dir)}`))
    beside([{ name: "tflint", argv: ["tflint"] }, check], dir, rounds * 3);
}

if (starts("small", "A small run, on testdata/demo")) {
  const demo = repositoryOf({ "main.tf": readFileSync(new URL("../../testdata/demo/main.tf", import.meta.url)) });
  beside([BARE_NODE, tfmod("check", "."), tfmod("fix", "--dry-run")], demo, rounds * 7);
}

if (starts("editor", "From a keystroke to its diagnostics")) for (const file of edited) await benchEditor(file);

for (const [name, [size, generate, args = ["fix"]]] of Object.entries(GROWTH)) {
  if (!starts("growth", `Ten times the ${name}, in tfmod ${args[0]} --dry-run`)) break;
  const commands = [size, size * 10].map((n) => ({
    ...tfmod(...args, "--dry-run"),
    name: `${n}`,
    cwd: repositoryOf(generate(n)),
  }));
  beside(commands, ".", rounds);
}
