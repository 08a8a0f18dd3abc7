/** V8's defaults suit a server. In a run of seconds its best compilers cost more than they save, and delay the exit. */
export function tuneForShortRun(): void {
  // Node's own modules load more slowly once a flag has changed.
  for (const name of ["child_process", "fs/promises"]) process.getBuiltinModule(name);
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--wasm-tiering-budget=500000000");
  setFlagsFromString("--no-turbofan");
  // Most of what a run allocates lives to its end, so a small young generation is only copied again and again.
  setFlagsFromString("--semi-space-growth-factor=16");
}
