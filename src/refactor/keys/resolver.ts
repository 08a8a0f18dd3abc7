import { indexText, type InstanceKey } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import type { Context } from "../report.ts";
import { History } from "./history/history.ts";
import type { ListKeys } from "./items/list-keys.ts";
import { hasNoKeys, type NoKeys } from "./items/no-keys.ts";
import { type KeySelector, selectKeys } from "./items/selector.ts";
import { isShifted, reconcile } from "./items/shift.ts";
import type { KeySource } from "./key-source.ts";
import { keysGivenState } from "./state/keys-given-state.ts";
import { afterExistingMoves, type StoredModule } from "./state/stored-instances.ts";

/** Works out which key each existing instance has, from the code, its history and state. */
export class KeyResolver {
  private readonly found = new Map<KeySelector, Map<ModuleInstance, ListKeys | NoKeys>>();
  private readonly callSources = new Map<Declaration, KeySource>();
  private past?: { history?: History };

  constructor(private readonly context: Context) {}

  /** Records the keys of a counted module call. They must be set before any list inside that module is resolved. */
  setCallSource(call: Declaration, source: KeySource): void {
    this.callSources.set(call, source);
  }

  get history(): History | undefined {
    if (!this.past) {
      const applied = this.context.applied();
      this.past = { history: applied && new History(applied.project, (instance) => this.appliedKey(instance)) };
    }
    return this.past.history;
  }

  /** When a call's list has shifted, what exists inside one instance is found under another index. */
  private appliedKey({ caller }: ModuleInstance): InstanceKey {
    if (typeof caller?.key !== "number") return caller?.key;
    const keys = this.callSources.get(caller.call)?.keysAt(caller.instance);
    const isEdited = keys && !hasNoKeys(keys) && keys.applied !== keys.current;
    return isEdited ? keys.applied.indexOf(keys.current[caller.key]) : caller.key;
  }

  stored(instance: ModuleInstance): StoredModule | undefined {
    const { caller, deployment } = instance;
    if (!caller)
      return deployment?.state && { state: afterExistingMoves(deployment.state, instance.module), address: "" };
    const above = this.stored(caller.instance);
    return (
      above && {
        ...above,
        address: `${above.address}${caller.call.address}${indexText(this.appliedKey(instance))}.`,
      }
    );
  }

  /** `owner` is the block in whose text the list was found. */
  keys(selector: KeySelector, owner: Declaration | undefined, instance: ModuleInstance): ListKeys | NoKeys {
    const byInstance = this.found.getOrInsert(selector, new Map());
    return byInstance.getOrInsertComputed(instance, () => {
      const current = selectKeys(selector, instance);
      const previous = hasNoKeys(current) ? undefined : this.history?.keys(selector, owner, instance);
      const stored = this.stored(instance);
      const former = stored && owner && this.history?.former(owner, instance)?.instance;
      const fromState =
        owner && stored && keysGivenState({ selector, owner, instance, stored, previous, former }, current);
      return fromState ?? this.againstHistory(current, previous);
    });
  }

  private againstHistory(current: string[] | NoKeys, previous: string[] | undefined): ListKeys | NoKeys {
    if (hasNoKeys(current)) return current;
    if (!previous || !isShifted(previous, current)) return { kind: "keys", current, applied: current, previous };
    const { ref = "", isStated = false } = this.context.applied() ?? {};
    const shift = { before: previous, evidence: ref, isPending: isStated };
    return { kind: "keys", current, applied: reconcile(previous, current), previous, shift };
  }
}
