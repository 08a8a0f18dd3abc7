import { createRequire } from "node:module";

interface Libraries {
  "csv-parse/sync": typeof import("csv-parse/sync");
  "ipaddr.js": typeof import("ipaddr.js");
  "node:crypto": typeof import("node:crypto");
  picomatch: typeof import("picomatch");
  re2js: typeof import("re2js");
  yaml: typeof import("yaml");
}

let load: NodeJS.Require | undefined;

/** Loads a library on first use. Evaluation is synchronous, so these are required at run time and not bundled. */
export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  load ??= createRequire(import.meta.url);
  return load(name) as Libraries[Name];
}
