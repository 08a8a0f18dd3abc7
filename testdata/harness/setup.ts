import fs from "node:fs";
import os from "node:os";
import { scratch } from "./tree.ts";

/** Keeps the tests away from the user's git and Terraform settings, and removes their temporary files. */
export function setup() {
  const folder = scratch();
  for (const name of Object.keys(process.env)) {
    if (/^(GIT_|TF_VAR_|TF_CLI_ARGS|TF_WORKSPACE$|TF_DATA_DIR$)/.test(name)) delete process.env[name];
  }
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: "1" });
  return () => fs.promises.rm(folder, { recursive: true, force: true });
}
