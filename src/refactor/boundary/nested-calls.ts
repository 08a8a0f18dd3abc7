import path from "node:path";
import { literalOf } from "../../hcl/access.ts";
import { quote } from "../../hcl/quote.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import { localFolder } from "../../terraform/repository/files.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import { showsItsPath, whyDownloadIsUnread, whyDownloadShowsPath } from "../path-module.ts";
import { RefusalError, throwIfRefused } from "./refusal-error.ts";

/** Joins paths as Terraform joins sources: by their spelling, so that `../infra/a` from `infra` is not `a`. */
export function joinSources(...sources: string[]): string {
  return path.posix.join(...sources.map((source) => source.replaceAll("\\", "/")), ".");
}

function asSource(relative: string): string {
  return /^\.\.(\/|$)/.test(relative) ? relative.replace(/^\.\.$/, "../") : `./${relative}`;
}

/** `./modules/network` or `../network`. */
export function localSource(from: string, to: string): string {
  return asSource(joinSources(path.relative(from, to)));
}

/** The ways from the module that is changed to the folder that a call leaves, and to the one that it goes to. */
interface Relocation {
  from: string;
  to: string;
  /** The full path of `to`. */
  dir: string;
}

/** Points the `source` of a call that goes to another folder at the same module, under the same `path.module`. */
export function rebaseSource(call: Declaration, { from, to, dir }: Relocation): Edit[] {
  const [source, version] = [call.argument("source"), call.argument("version")];
  const written = literalOf(source?.node);
  if (!source || typeof written !== "string" || (version && literalOf(version.node) === undefined)) {
    const why = `The source or the version of ${call.address} is an expression, which init must be able to work out.`;
    throw new RefusalError("cannot-cross", why, "Write it as a plain string, and run tfmod again.");
  }
  throwIfRefused(whyDownloadShowsPath(call) ?? whyDownloadIsUnread(call));
  const { calls, files } = call.module.project;
  const callee = calls.calleeOf(call);
  if (!callee) return [];
  const joined = joinSources(to === "." ? from : localSource(dir, call.module.dir), written);
  // A symbolic link on the way leads elsewhere than its spelling says.
  const isDirect = files.resolve(call.module.dir, written) === localFolder(dir, joined);
  const rebased = isDirect ? asSource(joined) : localSource(dir, callee.dir);
  if (joinSources(to, rebased) !== joinSources(from, written) && showsItsPath(ModulePath.startingAt(callee))) {
    const why = `${callee.name} puts path.module into a value, and would be reached by a path that is spelled differently.`;
    throw new RefusalError(
      "path-in-value",
      why,
      `Leave ${call.address} where it is, or keep both modules inside one folder.`,
    );
  }
  return [replace(source.file, source.node, quote(rebased))];
}
