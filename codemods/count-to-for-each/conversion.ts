import type { Move } from "../../src/codemod/codemod.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import type { Known } from "./placement.ts";
import type { Count } from "./shape/count.ts";
import type { Source } from "./source.ts";

/** A block that is to take `for_each`, with all that was learned about it. */
export interface Conversion {
  block: Declaration;
  count: Count;
  source: Source;
  /** The size may be less than the list's length. */
  isLimited: boolean;
  situations: Known[];
  moves: Move[];
  /** Blocks that must be converted for this one to be. */
  needs: Declaration[];
}
