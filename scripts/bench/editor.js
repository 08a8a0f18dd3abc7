// Times the language server from a keystroke to its diagnostics: node scripts/bench/editor.js DIR FILE...
// Each FILE is relative to DIR. The typing happens in the buffer only, so nothing is written.
import fs from "node:fs";
import path from "node:path";
import { connect } from "../../testdata/lsp/client.js";

const WARM_UP = 20;
const KEYSTROKES = 100;

const [dir, ...names] = process.argv.slice(2);
if (names.length === 0) {
  console.error("Usage: node scripts/bench/editor.js DIR FILE...");
  process.exit(1);
}

for (const name of names) {
  const client = await connect(path.resolve(dir));
  const text = fs.readFileSync(path.join(dir, name), "utf8");
  const times = [];
  let diagnostics;
  for (let typed = 0; typed < WARM_UP + KEYSTROKES; typed++) {
    const start = performance.now();
    diagnostics = await client.type(name, `# ${"x".repeat(typed)}\n${text}`);
    times.push(performance.now() - start);
  }
  await client.close();
  if (client.logged.length > 0) throw new Error(client.logged[0]);
  const warm = times.slice(WARM_UP).sort((a, b) => a - b);
  const [first, median, p95] = [times[0], ...[0.5, 0.95].map((share) => warm[Math.ceil(share * KEYSTROKES) - 1])].map(
    Math.round,
  );
  console.log(
    `${name}: ${diagnostics.length} diagnostics; first ${first} ms, median ${median} ms, 95th percentile ${p95} ms`,
  );
}
