import path from "node:path";
import { literalOf } from "../../hcl/access.ts";
import { quote } from "../../hcl/quote.ts";
import { sourceOf } from "../../terraform/config/calls.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { ModulePath } from "../../terraform/config/module-path.ts";
import { referencesTo } from "../../terraform/config/references.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import { Refused } from "./refused.ts";
import { onlyFindsFile } from "./uses.ts";

/** `./modules/network` or `../network`. */
export function localSource(from: string, to: string): string {
  const relative = path.relative(from, to).replaceAll(path.sep, "/");
  return /^\.\.(\/|$)/.test(relative) ? relative.replace(/^\.\.$/, "../") : `./${relative}`;
}

/** Points the `source` of a call that goes to another folder at the same module. */
export function rebaseSource(call: Declaration, dir: string): Edit[] {
  const [source, version] = [call.argument("source"), call.argument("version")];
  if (!source || typeof literalOf(source.node) !== "string" || (version && literalOf(version.node) === undefined)) {
    const why = `The source or the version of ${call.address} is an expression, which init must be able to work out.`;
    throw new Refused("cannot-cross", why, "Write it as a plain string, and run tfmod again.");
  }
  requireStablePaths(call);
  const callee = call.module.project.calls.calleeOf(call);
  return callee ? [replace(source.file, source.node, quote(localSource(dir, callee.dir)))] : [];
}

/** The remote calls at or below a call, each as it is reached. */
function remoteCalls(path: ModulePath, call: Declaration): { path: ModulePath; call: Declaration }[] {
  const child = call.module.project.calls.calleeOf(call) && path.child(call);
  return child ? child.module.declarations("module").flatMap((inner) => remoteCalls(child, inner)) : [{ path, call }];
}

/** A remote module is downloaded to a folder named for its chain of calls, so a new chain changes its `path.module`. */
function requireStablePaths(moved: Declaration): void {
  const downloads = new Map<Declaration, ModulePath | undefined>();
  for (const { path, call } of pathsTo(moved.module).flatMap((path) => remoteCalls(path, moved))) {
    downloads.set(call, downloads.get(call) ?? path.child(call));
  }
  for (const [call, download] of downloads) {
    const subject = `${call.address} (${sourceOf(call)?.replace(/\/\/[^/@]*@|\?.*/g, (found) => (found[0] === "?" ? "" : "//"))})`;
    if (!download) {
      const why = `${subject} would be downloaded to another folder, and tfmod cannot see whether it uses path.module.`;
      throw new Refused("unread-module", why, "Run terraform get in a root that uses it, and run tfmod again.");
    }
    const uses = download.descendants().flatMap(({ module }) => referencesTo(module, "path.module"));
    if (uses.every(onlyFindsFile)) continue;
    const why = `${subject} would be downloaded to another folder, and it puts path.module into a value.`;
    throw new Refused("cannot-cross", why, "Leave that call where it is, or move it by hand and read the plan.");
  }
}
