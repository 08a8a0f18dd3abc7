import path from "node:path";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import type { FileChange } from "../fix.ts";
import { testsOf } from "../rename/test-files.ts";
import { listed } from "../wording.ts";

function whyKept(call: Declaration, callee: Module): string | undefined {
  const { project } = callee;
  const others = project.calls.callersOf(callee).filter((other) => other !== call);
  if (others.length > 0)
    return `${listed(others.map(({ address, module }) => `${address} in ${module.name}`))} still calls it`;
  if (deploymentsIn(project).isRoot(callee)) return "it may be used from elsewhere";
  if (testsOf(project, new Set([callee])).length > 0) return "it has tests";
  const [readOnly] = callee.files.flatMap((file) => project.whyReadOnly(file.path) ?? []);
  return readOnly && `it has ${readOnly}`;
}

/** Deletes the configuration of a module that nothing else uses. Its other files stay, as the inlined code may read them. */
export function deleteIfUnused(call: Declaration, callee: Module): { files: FileChange[]; note: string } {
  const why = whyKept(call, callee);
  if (why) return { files: [], note: `${callee.name} stays, as ${why}.` };
  const { files, folders } = callee.project.files.list(callee.dir);
  const deleted = callee.files.map((file) => path.basename(file.path));
  const left = [...files.filter((name) => !deleted.includes(name)), ...folders];
  return {
    files: callee.files.map(({ path, text }) => ({ path, before: text, after: undefined })),
    note: `Nothing else calls ${callee.name}, so its configuration is deleted.${left.length > 0 ? ` Left there: ${listed(left)}.` : ""}`,
  };
}
