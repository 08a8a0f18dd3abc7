import type { Count } from "../../src/refactor/count/count.ts";
import type { StateChange } from "../../src/refactor/fix.ts";
import type { DeferredRoot } from "../../src/refactor/keys/deferral/deferred-roots.ts";
import type { KeySource } from "../../src/refactor/keys/key-source.ts";
import type { KnownKeys } from "../../src/refactor/keys/placement.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";

/** A block that is to take `for_each`, with all that was learned about it. */
export interface Conversion {
  block: Declaration;
  count: Count;
  source: KeySource;
  /** The size may be less than the list's length. */
  isLimited: boolean;
  evaluations: KnownKeys[];
  /** The moves, and what they assume. */
  moves: StateChange[];
  /** Set where `--defer-moves` leaves some deployment without moves. `evaluations` is then empty. */
  deferral?: { roots: DeferredRoot[] };
  /** Blocks that must be converted for this one to be. */
  needs: Declaration[];
}
