// npm runs this after `npm install` in a clone, before `npm pack`, and when installing from a git URL.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import "../bin/node-version.js";

/** pre-commit takes all that `npm pack` prints as the tarball's name, so nothing here may write to stdout. */
function npm(args) {
  execSync(`npm ${args}`, { stdio: ["ignore", 2, 2] });
}

// Without --install-links, npm would link the command to its temporary clone, and then delete the clone.
const { npm_config_global: isGlobal, npm_config_install_links: makesCopy } = process.env;
if (isGlobal === "true" && makesCopy !== "true" && basename(process.cwd()).startsWith("git-clone")) {
  console.error("To install tfmod from a git URL, run: npm install --global --install-links URL");
  process.exit(1);
}

// A global install from a git URL gets here without the devDependencies.
if (!existsSync("node_modules/esbuild")) npm("install --global=false --include=dev --ignore-scripts --no-save");
npm("run --silent build -- --types");
