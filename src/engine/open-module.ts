import fs from "node:fs";
import { SourceError } from "../hcl/source-error.ts";
import type { Module } from "../terraform/config/module.ts";
import { analyze, type AnalyzeOptions } from "./analyze.ts";

/** The module in the folder that `paths` names, for a command that must look at it before it knows what to change. */
export async function openModule(options: AnalyzeOptions): Promise<Module> {
  const { projects } = await analyze({ ...options, refactoring: { id: "open", run: () => [] } });
  const [project] = projects;
  const dir = project?.options.inputs.paths[0] ?? "";
  if (!project || !fs.statSync(dir).isDirectory()) throw new SourceError(dir, "not a folder");
  return project.module(dir);
}
