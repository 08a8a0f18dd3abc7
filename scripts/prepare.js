// npm runs this after `npm install` in a clone, before `npm pack`, and when installing from a git URL.
import { execSync } from "node:child_process";
import { existsSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

/** pre-commit takes all that `npm pack` prints as the tarball's name, so nothing here may write to stdout. */
function npm(args) {
  execSync(`npm ${args}`, { stdio: ["ignore", 2, 2] });
}

/**
 * For `npm install --global GIT-URL`, an inner npm links the package to a temporary clone, which the outer npm is about
 * to delete. Once the inner one is done, a copy takes the place of the link.
 */
function replaceDoomedLink() {
  const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isInner } = process.env;
  if (isGlobal !== "true" || isInner || !basename(process.cwd()).startsWith("git-clone")) return;
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/tfmod");
  if (!existsSync(installed) || realpathSync(installed) !== process.cwd()) return;
  unlinkSync(installed);
  npm("install --global --install-links --ignore-scripts --no-bin-links .");
}

// A global install from a git URL gets here without the devDependencies.
if (!existsSync("node_modules/esbuild")) npm("install --global=false --include=dev --ignore-scripts --no-save");
npm("run --silent build -- --types");
replaceDoomedLink();
