import fs from "node:fs";
import path from "node:path";
import { leniently, SourceError } from "../../hcl/source-error.ts";
import { Files } from "./files.ts";

const TOOL_FOLDERS = new Set([".git", ".terraform", ".terragrunt-cache", ".terragrunt-stack", "node_modules"]);

/** One call in the `modules.json` that `terraform init` writes. */
export interface ManifestEntry {
  /** The names of the calls from the root down, as in `vpc.endpoints`. */
  Key: string;
  Source: string;
  Dir: string;
}

export function readManifest(files: Files, modulesFolder: string): ManifestEntry[] {
  const manifest = path.join(modulesFolder, "modules.json");
  const text = files.read(manifest);
  try {
    return text === undefined ? [] : [...(JSON.parse(text) as { Modules: ManifestEntry[] }).Modules];
  } catch {
    throw new SourceError(manifest, "not a module manifest; run terraform init again");
  }
}

/** Whether a tool fills a folder. `TF_DATA_DIR` can put downloads anywhere, and the manifest beside them tells. */
export function isDownloadFolder(folder: string): boolean {
  const cut = folder.lastIndexOf(path.sep);
  const [parent, name] = [folder.slice(0, cut), folder.slice(cut + 1)];
  if (TOOL_FOLDERS.has(name)) return true;
  if (!parent.endsWith(`${path.sep}modules`) || !fs.existsSync(path.join(parent, "modules.json"))) return false;
  const entries = leniently(() => readManifest(new Files(), parent)) ?? [];
  return entries.some((entry) => entry?.Key === name && !String(entry.Source).startsWith("."));
}

/** `init` records `git@host:org/repo` as `git::ssh://git@host/org/repo`, and `github.com/a/b` with `https://` and `.git`. */
function bareSource(source: string): string {
  return source
    .replace(/^(\w+::)?(\w+:\/\/)?/, "")
    .replace(/\.git(?=[/?]|$)/, "")
    .replace(/[:/]+/g, "/");
}

/** Whether a download is of a call's source, and not left over from before an edit. */
export function isDownloadOf({ Source }: ManifestEntry, source: string): boolean {
  return bareSource(Source).endsWith(bareSource(source));
}
