import type { Codemod } from "../src/codemod/codemod.ts";

/** In the order in which their fixes are made. count-to-for-each is last, so that it rewrites what the others add. */
export const codemods: readonly Codemod[] = [];
