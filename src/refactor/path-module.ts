import { isCall } from "../hcl/access.ts";
import type { Expression } from "../hcl/syntax.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { ModulePath } from "../terraform/config/module-path.ts";
import { type Reference, referencesTo } from "../terraform/config/references.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import { type Refusal, refuse } from "./refusal.ts";
import { placeOfBlock } from "./wording.ts";

// `path.module` changes when a module is reached by another path. A remote module is downloaded to a folder that is
// named for its chain of calls, so its `path.module` also changes with the name of any call on the way.

const FILE_FUNCTIONS = /^(file(base64|exists|set|md5|(base64)?sha\d+)?|templatefile|abspath)$/;

/** Whether an expression gives a path that is in it, or a longer one, whatever its spelling. */
function passesOn(parent: Expression, node: Expression): boolean {
  switch (parent.kind) {
    case "template":
      return parent.parts[0] === node;
    case "conditional":
      return parent.condition !== node;
    case "object":
      return parent.entries.some(({ value }) => value === node);
    case "index":
    case "attribute":
      return parent.source === node;
    default:
      return parent.kind === "tuple" || isCall(parent, "coalesce", "try");
  }
}

/** Whether `path.module` only finds files, as in `file("${path.module}/a.txt")`, so that its spelling does not matter. */
export function onlyFindsFile({ node, parents, holder }: Reference, followed = new Set<Declaration>()): boolean {
  let inner: Expression = node;
  for (const parent of parents.toReversed()) {
    if (parent.kind === "call" && FILE_FUNCTIONS.test(parent.name)) return parent.args[0] === inner;
    if (!passesOn(parent, inner)) return false;
    inner = parent;
  }
  if (!holder.local) return false;
  if (followed.has(holder)) return true;
  followed.add(holder);
  return referencesTo(holder.module, holder.address).every((reader) => onlyFindsFile(reader, followed));
}

/** Whether a module, or one below it, puts its `path.module` into a value. */
export function showsItsPath(top: ModulePath): boolean {
  return top.descendants().some(({ module }) => referencesTo(module, "path.module").some((one) => !onlyFindsFile(one)));
}

/** The remote calls at or below a call, each as it is reached. */
function remoteCalls(path: ModulePath, call: Declaration): { path: ModulePath; call: Declaration }[] {
  const child = call.module.project.calls.calleeOf(call) && path.child(call);
  return child ? child.module.declarations("module").flatMap((inner) => remoteCalls(child, inner)) : [{ path, call }];
}

/** The remote calls at or below a call, each with its module if some root has downloaded that. */
function downloadsBehind(moved: Declaration): [Declaration, ModulePath | undefined][] {
  const downloads = new Map<Declaration, ModulePath | undefined>();
  for (const { path, call } of pathsTo(moved.module).flatMap((path) => remoteCalls(path, moved))) {
    downloads.set(call, downloads.get(call) ?? path.child(call));
  }
  return [...downloads];
}

function goesElsewhere(call: Declaration): string {
  return `The remote module at ${placeOfBlock(call)} would be downloaded to another folder`;
}

/** Why a new address for a call would change a value in a downloaded module. */
export function whyDownloadShowsPath(moved: Declaration): Refusal | undefined {
  const [call] = downloadsBehind(moved).find(([, download]) => download && showsItsPath(download)) ?? [];
  const nextStep = `Leave ${moved.address} as it is, or move it by hand, run tfmod moves and read the plan.`;
  return call && refuse("path-in-value", `${goesElsewhere(call)}, and it puts path.module into a value.`, nextStep);
}

/** Why tfmod cannot tell whether a new address for a call changes a value in a remote module. */
export function whyDownloadIsUnread(moved: Declaration): Refusal | undefined {
  const [call] = downloadsBehind(moved).find(([, download]) => !download) ?? [];
  if (!call) return undefined;
  const why = `${goesElsewhere(call)}, and tfmod cannot see whether it uses path.module.`;
  return refuse("unread-module", why, "Run terraform get in a root that uses it, and run tfmod again.");
}
