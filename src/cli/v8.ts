/** V8 is quick to optimise code, which costs a short run more than it saves. A process cannot even exit until it has. */
export function optimiseOnlyLongRuns(): void {
  // Node's own modules load more slowly once a flag has changed.
  for (const name of ["child_process", "fs/promises"]) process.getBuiltinModule(name);
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--wasm-tiering-budget=500000000");
  // Later releases than Node 20's have no such flag.
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=500000");
}
