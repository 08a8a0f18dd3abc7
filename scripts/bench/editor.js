import fs from "node:fs";
import path from "node:path";
import { connect } from "../../testdata/lsp/client.js";

const WARM_UP = 20;
const KEYSTROKES = 100;

/** Times the language server from a keystroke to its diagnostics. The typing happens in the buffer only. */
export async function benchEditor(file) {
  const [dir, name] = [path.dirname(file), path.basename(file)];
  const client = await connect(dir);
  const text = fs.readFileSync(file, "utf8");
  const times = [];
  let diagnostics;
  for (let typed = 0; typed < WARM_UP + KEYSTROKES; typed++) {
    const start = performance.now();
    // A new argument in the first block changes that block, and moves all the others.
    diagnostics = await client.type(name, text.replace(/^\w.*\{\r?\n/m, `$&  typed = "${"x".repeat(typed)}"\n`));
    times.push(performance.now() - start);
  }
  await client.close();
  if (client.logged.length > 0) throw new Error(client.logged[0]);
  const warm = times.slice(WARM_UP).sort((a, b) => a - b);
  const [first, median, p95] = [times[0], ...[0.5, 0.95].map((share) => warm[Math.ceil(share * KEYSTROKES) - 1])].map(
    Math.round,
  );
  const figures = `first ${first} ms, median ${median} ms, 95th percentile ${p95} ms`;
  console.log(`  ${path.basename(dir)}/${name}: ${diagnostics.length} diagnostics; ${figures}`);
}
