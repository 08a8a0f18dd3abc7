import { conversionFunctions } from "./conversions.ts";
import type { Builtin } from "./define.ts";
import { listFunctions } from "./lists.ts";
import { mapFunctions } from "./maps.ts";
import { numberFunctions } from "./numbers.ts";
import { regexFunctions } from "./regex.ts";
import { setFunctions } from "./sets.ts";
import { stringFunctions } from "./strings.ts";

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({
    ...conversionFunctions,
    ...listFunctions,
    ...mapFunctions,
    ...numberFunctions,
    ...regexFunctions,
    ...setFunctions,
    ...stringFunctions,
  }),
);
