import { counted } from "../../common/text.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { ModulePath, pathsFrom } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsAt, deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { whyCallersIncomplete } from "../../terraform/deployments/unseen-callers.ts";
import { isInside } from "../../terraform/repository/files.ts";
import { movesHomeOf } from "../../terraform/terragrunt/unit.ts";
import { moduleRunBy, separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import type { Fix } from "../fix.ts";
import { type ExistingMove, existingMoves } from "../moves/existing-moves.ts";
import { isGuard } from "../moves/guard.ts";
import { isRekeying } from "../moves/statements.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Refactoring, Report } from "../report.ts";
import { listed } from "../wording.ts";
import { withoutBlocks } from "./removal.ts";
import { Unapplied, unreadCallBeforeMoves } from "./spent.ts";

/** A module's moves and guards that tfmod may delete. */
interface Migration {
  module: Module;
  moves: ExistingMove[];
  guards: Declaration[];
}

/** One deployment, and one way in which it reaches a module. */
interface Use {
  deployment: Deployment;
  path: ModulePath;
}

/** The module in a folder, with the units that run it, or, if that has no code, the modules below it. */
function startsOf(named: Module): Module[] {
  const { project, dir, files } = named;
  const below = (): string[] => project.inventory.moduleFolders.filter((folder) => isInside(dir, folder));
  return files.length > 0
    ? [named, ...separateUnitsOf(named).map(({ folder }) => folder)]
    : below().map((folder) => project.module(folder));
}

/** The migrations of a folder's module, and of the modules that it calls. */
function migrationsFrom(named: Module): Migration[] {
  const modules = new Set(startsOf(named).flatMap((start) => pathsFrom(start).map(({ module }) => module)));
  const isEditable = ({ file }: Declaration): boolean => named.project.whyReadOnly(file.path) === undefined;
  return [...modules].flatMap((module) => {
    const moves = existingMoves(module).filter(({ block }) => isEditable(block));
    const guards = module.blocksOfKind("resource").filter((block) => isGuard(block.address) && isEditable(block));
    return moves.length + guards.length > 0 ? [{ module, moves, guards }] : [];
  });
}

/** Why callers that tfmod cannot see may need a module's moves, as a clause. */
function whyCalledElsewhere(module: Module): string | undefined {
  if (moduleRunBy(module)) return undefined;
  const above = pathsTo(module).flatMap(({ calls }) => calls.map((call) => call.module));
  return [module, ...above].map(whyCallersIncomplete).find(Boolean);
}

function usesOf(module: Module): Use[] {
  const run = moduleRunBy(module);
  const uses = run
    ? deploymentsAt(module).map((deployment) => ({ deployment, path: ModulePath.startingAt(run) }))
    : pathsTo(module).flatMap((path) =>
        deploymentsIn(module.project)
          .of(path.top)
          .map((deployment) => ({ deployment, path })),
      );
  return uses.filter(({ deployment }) => !deployment.exceptWorkspaces);
}

/** The roots and Terragrunt units whose states say what is spent. */
export function foldersToPull(named: Module): Module[] {
  const uses = migrationsFrom(named).flatMap(({ module }) => (whyCalledElsewhere(module) ? [] : usesOf(module)));
  return [...new Set(uses.map(({ deployment }) => movesHomeOf(named.project, deployment)))];
}

function namesOf(uses: readonly Use[]): string {
  return listed(uses.map(({ deployment, path }) => deploymentsIn(path.top.project).describe(deployment)));
}

/** A remote module's own moves may bring an object to a move that starts inside it, and so to all that follow that one. */
function whyMovesAreHidden(module: Module): Refusal | undefined {
  for (const { deployment, path } of usesOf(module)) {
    const call = unreadCallBeforeMoves(movesHomeOf(module.project, deployment), path.top);
    if (!call) continue;
    const why = `${call.address} has not been downloaded, and its own moves may lead to these`;
    return refuse("still-needed", why, "Run terraform init, and run tfmod prune again.");
  }
  return undefined;
}

/** Why nothing can be said of a module's moves. */
function whyUnjudged({ module }: Migration, named: Module): Refusal | undefined {
  const elsewhere = whyCalledElsewhere(module);
  if (elsewhere) {
    return refuse(
      "still-needed",
      elsewhere,
      "Delete them by hand in a major version, and say so in its upgrade notes.",
    );
  }
  // A plan has its objects where the moves take them, applied or not.
  const stateless = usesOf(module).filter(({ deployment: { state } }) => !state || state.variables);
  if (stateless.length === 0) return whyMovesAreHidden(module);
  return refuse(
    stateless.some(({ deployment }) => movesHomeOf(named.project, deployment) === named)
      ? "needs-state"
      : "still-needed",
    `tfmod has no state for ${namesOf(stateless)}`,
    "Pass the output of terraform state pull for each deployment with --state, or run terraform init so that tfmod can pull it.",
  );
}

/** A migration's first block, and "2 moves and 1 guard". */
function describeMigration({ moves, guards }: Migration): { block: Declaration; words: string } {
  const text = ({ length }: readonly unknown[], noun: string): string[] => (length > 0 ? [counted(length, noun)] : []);
  return { block: moves[0]?.block ?? guards[0]!, words: listed([...text(moves, "move"), ...text(guards, "guard")]) };
}

function keptReport(migration: Migration, refusal: Refusal): Report {
  const { block, words } = describeMigration(migration);
  return { block, refusal, message: `Keeping ${words}: ${refusal.why}.` };
}

/** Splits a migration into what every deployment has applied, and reports on the rest. */
function splitSpent(migration: Migration, unappliedIn: (use: Use) => Unapplied): { spent: Migration; kept: Report[] } {
  const { module } = migration;
  const uses = usesOf(module);
  const behind = new Set<Use>();
  const isNeeded = (needs: (use: Use) => boolean): boolean => {
    const needing = uses.filter(needs);
    for (const use of needing) behind.add(use);
    return needing.length > 0;
  };
  const { kept: guards = [], spent: spentGuards = [] } = Object.groupBy(migration.guards, (guard) =>
    isNeeded((use) => unappliedIn(use).hasGuard(guard, use.path)) ? "kept" : "spent",
  );
  // A state can hold moves that its guard never passed, after an apply with -refresh-only.
  const { kept: moves = [], spent: spentMoves = [] } = Object.groupBy(migration.moves, (move) =>
    isNeeded((use) => unappliedIn(use).hasMove(move)) || (guards.length > 0 && isRekeying(move)) ? "kept" : "spent",
  );
  const why = `not yet applied in ${namesOf([...behind])}`;
  const refusal = refuse("still-needed", why, "Apply there, and run tfmod prune again.");
  return {
    spent: { module, moves: spentMoves, guards: spentGuards },
    kept: behind.size > 0 ? [keptReport({ module, moves, guards }, refusal)] : [],
  };
}

function run(named: Module): Report[] {
  const unapplied = new Map<Deployment, Unapplied>();
  const unappliedIn = ({ deployment }: Use): Unapplied =>
    unapplied.getOrInsertComputed(
      deployment,
      () => new Unapplied(movesHomeOf(named.project, deployment), deployment.state!),
    );
  const parts = migrationsFrom(named).map((migration) => {
    const refusal = whyUnjudged(migration, named);
    return refusal ? { spent: undefined, kept: [keptReport(migration, refusal)] } : splitSpent(migration, unappliedIn);
  });
  const spent = parts
    .flatMap((part) => part.spent ?? [])
    .filter(({ moves, guards }) => moves.length + guards.length > 0);
  const moves = spent.flatMap((migration) => migration.moves.map(({ block }) => block));
  const guards = spent.flatMap((migration) => migration.guards);
  const fix: Fix = { edits: [], files: withoutBlocks(named.project, moves, guards) };
  const removed = spent.map((migration): Report => {
    const { block, words } = describeMigration(migration);
    const notes = migration.guards[0]
      ? ["The next plan deletes the guard, which stands for nothing outside the state."]
      : [];
    return { block, fix, notes, message: `Every deployment has applied ${words}.` };
  });
  return [...removed, ...parts.flatMap(({ kept }) => kept)];
}

/**
 * Deletes the `moved` blocks and guards that every deployment has applied. It goes by the states that `named` was opened
 * with, since `--verify` puts plans in their place, and a plan shows every move as made.
 */
export function prune(named: Module): Refactoring {
  return { id: "prune", leftoverReasons: ["still-needed"], run: () => run(named) };
}
