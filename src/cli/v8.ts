/** V8 is quick to optimise code, which costs a short run more than it saves. A process cannot even exit until it has. */
export function optimiseOnlyLongRuns(): void {
  // Node's own modules load more slowly once a flag has changed.
  for (const name of ["child_process", "fs/promises"]) process.getBuiltinModule(name);
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--wasm-tiering-budget=500000000");
}
