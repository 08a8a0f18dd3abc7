// npm runs this after `npm install` in a clone, before `npm pack`, and when installing from a git URL.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// pre-commit takes all that `npm pack` prints as the tarball's name, so nothing here may write to stdout.
const toStderr = { stdio: ["ignore", 2, 2] };

// A global install from a git URL gets here without the devDependencies.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm install --global=false --include=dev --ignore-scripts --no-save", toStderr);
}
execSync("npm run --silent build -- --types", toStderr);
