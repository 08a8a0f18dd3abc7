import fs from "node:fs";

/** A file of tfmod's own package. This source file and the bundles both lie two folders below its root. */
export function readPackageFile(name: string): string {
  return fs.readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
}
