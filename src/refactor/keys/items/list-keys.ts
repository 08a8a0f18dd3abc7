import type { Split } from "../../../evaluate/value.ts";

/** Keys by position. A state can lack an instance in the middle. */
export type KeysByPosition = readonly (string | undefined)[];

/** The keys of a whole list in one module instance. */
export interface ListKeys {
  kind: "keys";
  /** By position, as the code has them now. */
  current: readonly string[];
  /** The key that the instance at each position moves to. The same array as `current` unless the list was edited. */
  applied: KeysByPosition;
  /** The keys in the code as last applied, where git has that code. */
  previous?: readonly string[];
  /** For how many positions a state shows the key. */
  positionsInState?: number;
  /** The code alone does not give the keys. */
  isFromState?: boolean;
  /** The state differs from a variable's default, so the default may be the list of some other deployment. */
  isOverridden?: boolean;
  /** The state has wholly other keys. They are followed, though every item may just have been renamed. */
  mayBeRenamed?: boolean;
  /** Items have changed position since `before`. No move can be made unless that edit is known to be unapplied. */
  shift?: { before: KeysByPosition; evidence: string; isPending: boolean };
  /** The keys come from a state, and other workspaces may have others. */
  split?: Split;
}
