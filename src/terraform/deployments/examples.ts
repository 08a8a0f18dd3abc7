import path from "node:path";
import type { Module } from "../config/module.ts";

/** Folders whose calls show how a module can be used, not where it is. */
const EXAMPLE_OR_TEST =
  /^[._]?(test|testing|testdata|e2e|wrappers|(unit|integration|e2e|acceptance)[-_]test)$|(^|[._-])(examples?|samples?|fixtures?|tests)($|[_-])/i;

/** Whether the way from a module to a folder leads through examples or tests. */
export function isExampleOrTest(module: Module, folder: string): boolean {
  return path
    .relative(module.dir, folder)
    .split(path.sep)
    .some((name) => EXAMPLE_OR_TEST.test(name));
}
