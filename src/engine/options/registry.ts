import { codemods as builtIn } from "../../../codemods/index.ts";
import type { Codemod } from "../../codemod/codemod.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { unknownName } from "./nearest.ts";
import type { AnalyzeOptions } from "./options.ts";

export interface Registry {
  /** Those that the options leave on, in the order in which their fixes are made. */
  chosen: Codemod[];
  /** What is wrong with an ID that a comment or a configuration file names. */
  whyUnknown(id: string): string | undefined;
}

export function registryFor({ codemods = [], only = [], skip = [] }: AnalyzeOptions): Registry {
  const all = [...codemods, ...builtIn];
  const ids = all.map(({ id }) => id);
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
  if (repeated !== undefined) throw new SourceError("codemods", `two codemods have the ID ${repeated}`);
  for (const [flag, named] of Object.entries({ "--only": only, "--skip": skip })) {
    const unknown = named.find((id) => !ids.includes(id));
    if (unknown !== undefined) throw new SourceError(flag, unknownName("codemod", unknown, ids));
  }
  return {
    chosen: all.filter(({ id }) => (only.length === 0 || only.includes(id)) && !skip.includes(id)),
    // An ID such as acme/tags is a team's own, and only its runs through the library know it.
    whyUnknown: (id) => (ids.includes(id) || id.includes("/") ? undefined : unknownName("codemod", id, ids)),
  };
}

export function isTriggered({ trigger }: Pick<Codemod, "trigger">, text: string): boolean {
  // Unlike test(), search() keeps no state in a global pattern.
  return text.search(trigger) >= 0;
}
