import path from "node:path";
import type { Declaration } from "./declaration.ts";
import type { Module } from "./module.ts";

/** The blocks of the `.tfquery.hcl` files that Terraform reads with a module. */
export function queryBlocksOf(module: Module): Declaration[] {
  const { project, dir } = module;
  const queries = project.files.list(dir).files.filter((name) => name.endsWith(".tfquery.hcl"));
  const files = queries.flatMap((name) => project.file(path.join(dir, name)) ?? []);
  return files.flatMap((file) => module.blocksIn(file));
}
