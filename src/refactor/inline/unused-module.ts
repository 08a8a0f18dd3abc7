import path from "node:path";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { folderInWords } from "../../terraform/config/module-names.ts";
import type { Module } from "../../terraform/config/module.ts";
import { whyShared } from "../boundary/callers.ts";
import type { FileChange } from "../fix.ts";
import { listed } from "../wording.ts";

/** Deletes the configuration of a module that nothing else uses. Its other files stay, as the inlined code may read them. */
export function deleteIfUnused(call: Declaration, callee: Module): { files: FileChange[]; note: string } {
  const [readOnly] = callee.files.flatMap((file) => callee.project.whyReadOnly(file.path) ?? []);
  const why = whyShared(call, callee) ?? (readOnly && `it has ${readOnly}`);
  if (why) return { files: [], note: `The module in ${folderInWords(callee)} stays, as ${why}.` };
  const { files, folders } = callee.project.files.list(callee.dir);
  const deleted = callee.files.map((file) => path.basename(file.path));
  const left = [...files.filter((name) => !deleted.includes(name)), ...folders];
  return {
    files: callee.files.map(({ path, text }) => ({ path, before: text, after: undefined })),
    note: `Nothing else calls the module in ${folderInWords(callee)}, so its configuration is deleted.${left.length > 0 ? ` Left there: ${listed(left)}.` : ""}`,
  };
}
