import { getAttribute } from "../../evaluate/access.ts";
import { type Address, formatAddress, lastKey, withKey } from "../../terraform/address/address.ts";
import type { Module } from "../../terraform/config/module.ts";
import { movesHomeOf } from "../../terraform/terragrunt/unit.ts";
import { moduleRunBy } from "../../terraform/terragrunt/units.ts";
import { guardsIn, isGuardAt } from "../moves/guard.ts";
import { existingMoveGraph, MoveGraph } from "../moves/move-graph.ts";
import { isRekeying } from "../moves/statements.ts";
import { Configuration } from "./configuration.ts";
import { describe, type Description } from "./leaves.ts";
import { RemovedBlocks } from "./removed-blocks.ts";
import { RoutedObject } from "./routed-object.ts";
import { byAddress, type Snapshot } from "./snapshot.ts";

/** What shows that an object belongs at an address. With `code`, Terraform takes it there already. */
export type Evidence = "code" | "values" | "readers" | "order" | "names";

export interface Match {
  object: RoutedObject;
  to: Address;
  evidence: Evidence;
}

/** Which object belongs to which resource instance in one deployment, as far as that is known. */
export class Matching {
  /** By the instance's address. */
  readonly matches = new Map<string, Match>();
  /** The objects that have no instance yet. */
  readonly unmatched = new Set<RoutedObject>();
  /** The state's objects, without the guards and the objects that a `removed` block forgets. */
  readonly objects: RoutedObject[];
  /** The `moved` blocks in the code. */
  readonly graph: MoveGraph;
  readonly removed: RemovedBlocks;
  /** The guards that stop this deployment's plan, or may. */
  readonly closedGuards: Address[];
  /** Not set where there is only a plan to go by. */
  code?: Configuration;
  /** The objects that the code does not place, by their leaves, so that no instance is compared with every object. */
  private readonly holders = new Map<string, RoutedObject[]>();
  private descriptions = new Map<string, Description>();
  private knownVacancies?: Map<string, Address>;

  constructor(
    readonly snapshot: Snapshot,
    private readonly root: Module | undefined,
  ) {
    // Terragrunt copies a unit's own moves and guards into its module.
    const home = root && movesHomeOf(root.project, snapshot.deployment);
    const isUncopied = home !== undefined && moduleRunBy(home) === root;
    this.graph = root ? existingMoveGraph(isUncopied ? home : root) : new MoveGraph([]);
    const renames = new MoveGraph(this.graph.statements.filter(({ move }) => !isRekeying(move)));
    this.removed = new RemovedBlocks(root ? [root, ...(isUncopied ? [home] : [])] : []);
    this.objects = snapshot.objects
      .filter(({ address }) => !isGuardAt(address))
      .map((one) => new RoutedObject(one, this.graph.follow(one.address).address, renames.follow(one.address).address))
      .filter(({ arrival }) => !this.removed.forgets(arrival));
    this.evaluateAgain();
    this.followMoves();
    for (const object of this.unmatched)
      for (const leaf of object.leaves) this.holders.getOrInsert(leaf, []).push(object);
    this.evaluateAgain();
    const stored = byAddress(snapshot.objects.filter(({ address }) => isGuardAt(address)));
    const ofUnit = isUncopied ? guardsIn(home).map(({ address }) => [{ block: address }]) : [];
    const guards = byAddress([...this.instances().filter(isGuardAt), ...ofUnit].map((address) => ({ address })));
    this.closedGuards = [...guards].flatMap(([text, { address }]) =>
      stored.has(text) || this.passes(address, home) ? [] : [address],
    );
  }

  private passes(guard: Address, home: Module | undefined): boolean {
    const planned = this.snapshot.planned.get(formatAddress(guard))?.values;
    const own = guard.length === 1 ? home?.declaration(formatAddress(guard))?.argument("input") : undefined;
    const written = own ? this.code?.root.evaluate(own.node) : this.code?.argumentsAt(guard)?.values.get("input");
    const input = planned ? getAttribute(planned, "input") : written;
    return input?.kind === "bool" && input.value;
  }

  private followMoves(): void {
    const { objects } = this;
    // Terraform makes no move to an address that is taken, so the objects that stay come first.
    const stays = (object: RoutedObject): boolean => object.arrival === object.address;
    for (const object of [...objects.filter(stays), ...objects.filter((one) => !stays(one))]) {
      const to = object.isRekeyed ? undefined : this.instanceFor(object.arrival);
      if (to && !this.matches.has(formatAddress(to))) this.add({ object, to, evidence: "code" });
      else this.unmatched.add(object);
    }
  }

  /** When `count` comes or goes, Terraform moves between `aws_vpc.a` and `aws_vpc.a[0]` by itself. */
  private instanceFor(address: Address): Address | undefined {
    if (this.declares(address) !== false) return address;
    const key = lastKey(address);
    const implied = key === undefined ? withKey(address, 0) : key === 0 ? withKey(address, undefined) : undefined;
    return implied && this.declares(implied) !== false ? implied : undefined;
  }

  holdersOf(leaf: string): readonly RoutedObject[] {
    return this.holders.get(leaf) ?? [];
  }

  /** Whether the code has a resource instance. Nothing if that cannot be told. */
  declares(address: Address): boolean | undefined {
    const { planned, isPlanWhole } = this.snapshot;
    return planned.has(formatAddress(address)) || (!isPlanWhole && this.code?.declares(address));
  }

  private instances(): Address[] {
    const { planned, isPlanWhole } = this.snapshot;
    const fromPlan = [...planned.values()].flatMap(({ address, isImported }) => (isImported ? [] : [address]));
    const fromCode = isPlanWhole ? [] : (this.code?.resourceInstances() ?? []);
    return [...fromPlan, ...fromCode.filter((address) => !planned.has(formatAddress(address)))];
  }

  /** The resource instances that have no object yet, by address. */
  get vacancies(): ReadonlyMap<string, Address> {
    return (this.knownVacancies ??= new Map(
      this.instances()
        .map((address) => [formatAddress(address), address] as const)
        .filter(([text, address]) => !this.matches.has(text) && !isGuardAt(address)),
    ));
  }

  describe(address: Address): Description {
    const text = formatAddress(address);
    return this.descriptions.getOrInsertComputed(text, () =>
      describe(address, this.snapshot.planned.get(text)?.values, this.code),
    );
  }

  add(match: Match): void {
    this.matches.set(formatAddress(match.to), match);
    this.unmatched.delete(match.object);
  }

  /** Lets references to the instances that have been matched give their objects' values. */
  evaluateAgain(): void {
    const known = new Map(this.matches);
    this.code =
      this.root && new Configuration(this.root, this.snapshot, (address) => known.get(address)?.object.stored);
    this.descriptions = new Map();
    this.knownVacancies = undefined;
  }
}
