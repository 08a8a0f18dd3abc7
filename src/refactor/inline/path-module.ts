import { quote } from "../../hcl/quote.ts";
import { sourceOf } from "../../terraform/config/call-source.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Reference } from "../../terraform/config/references.ts";
import { localFolder } from "../../terraform/repository/files.ts";
import { isOnlyRoot } from "../boundary/callers.ts";
import { joinSources } from "../boundary/nested-calls.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import { onlyFindsFile } from "../path-module.ts";
import { placeIn } from "../wording.ts";

/** Keeps the value of a `path.module` that goes into the caller. In a root it is `.`, and in a child `modules/a`. */
export function rebaseModulePath(call: Declaration, reference: Reference): Edit {
  const { file, node, parents, holder } = reference;
  const relative = joinSources(sourceOf(call)!);
  const joined = `\${path.module}/${quote(relative).slice(1, -1)}`;
  const isPlain = quote(relative) === `"${relative}"`;
  const sequence = { start: node.start - 2, end: node.end + 1 };
  const isInTemplate = isPlain && parents.at(-1)?.kind === "template" && file.slice(sequence) === "${path.module}";
  const write = (text: string): Edit =>
    isInTemplate ? replace(file, sequence, text) : replace(file, node, `"${text}"`);
  if (onlyFindsFile(reference)) return write(joined);

  const isLinked = localFolder(call.module.dir, relative) !== holder.module.dir;
  if (!isLinked && isOnlyRoot(call.module)) return write(quote(relative).slice(1, -1));
  if (!isLinked && !relative.startsWith("..")) return replace(file, node, `trimprefix("${joined}", "./")`);
  throw new RefusalError(
    "path-in-value",
    `${placeIn(call.module, file, node)} puts path.module into a value, and no expression spells it the same in every root.`,
    "Pass the path in as a variable, apply that, and run tfmod again.",
  );
}
