import path from "node:path";
import { HclFile } from "../../../hcl/file.ts";
import { chainAddress, Declaration } from "../../../terraform/config/declaration.ts";
import { moduleInWords } from "../../../terraform/config/module-names.ts";
import { pathsFrom } from "../../../terraform/config/module-path.ts";
import { Module } from "../../../terraform/config/module.ts";
import { constraintRulingOut } from "../../../terraform/config/settings.ts";
import { pathsTo } from "../../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import { testVarFiles } from "../../../terraform/deployments/var-files.ts";
import { rootInstance } from "../../../terraform/instances/instance.ts";
import { movesHomeOf } from "../../../terraform/terragrunt/unit.ts";
import { moduleRunBy, separateUnitsOf } from "../../../terraform/terragrunt/units.ts";
import type { Assumption } from "../../fix.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { listed } from "../../wording.ts";
import { hasCertainInputs, isCertain } from "../certainty.ts";
import type { DeferredRoot } from "../deferral/deferred-roots.ts";
import type { Placement } from "../placement.ts";
import { comparesHash, hasSameValue, holdsIn } from "./conditions.ts";
import { deploymentsOfHome, type MovedBlockKeys } from "./covered-keys.ts";
import { inputCases, inputFinder, withShownInputs } from "./input-cases.ts";
import { hasSeveralInstances, keyCases } from "./key-cases.ts";
import { outputCases } from "./output-cases.ts";

/** `terraform_data` came with this release. */
const GUARD_VERSION = "1.4.0";

/** Conditions on the keys that are longer than this give way to conditions on the inputs. */
const MAX_READABLE_LENGTH = 240;

const WITHOUT_GUARD =
  "list the deployments in .tfmod.hcl, or run tfmod fix --verify, or pass --no-guard if there are no others.";

/** The block as each module that takes moves reaches it. A root in which it has no instances in sight is one too. */
function byHome(converted: Omit<MovedBlockKeys, "home" | "calls">): MovedBlockKeys[] {
  const { block, placements } = converted;
  const idOf = (calls: readonly Declaration[]): string =>
    calls.map(({ module, address }) => `${module.dir}\0${address}`).join("\0");
  const byChain = new Map<string, MovedBlockKeys & { placements: Placement[] }>();
  const chainOf = (calls: readonly Declaration[]): { placements: Placement[] } =>
    byChain.getOrInsertComputed(idOf(calls), () => ({
      ...converted,
      home: (calls[0] ?? block).module,
      calls,
      placements: [],
    }));
  for (const placement of placements) chainOf(placement.evaluations[0]?.calls ?? []).placements.push(placement);
  for (const { calls } of pathsTo(block.module)) {
    if (![...calls.keys(), calls.length].some((depth) => byChain.has(idOf(calls.slice(depth))))) chainOf(calls);
  }
  return [...byChain.values()].flatMap(byUnit);
}

/** A root whose moves go to its Terragrunt units has a guard in each of them. */
function byUnit(moved: MovedBlockKeys): MovedBlockKeys[] {
  const { home, placements } = moved;
  if (separateUnitsOf(home).length === 0 || placements.some(({ module }) => module === home)) return [moved];
  const deployments = Map.groupBy(deploymentsOfHome(moved), (deployment) => movesHomeOf(home.project, deployment));
  const own = Map.groupBy(placements, ({ module }) => module);
  return [...deployments].map(([folder, served]) => ({
    ...moved,
    placements: own.get(folder) ?? [],
    unit: { folder, deployments: served },
  }));
}

function hasOnlyCertainDeployments({ home, unit, placements, source }: MovedBlockKeys): boolean {
  const deployments = unit?.deployments ?? pathsTo(home).flatMap(({ top }) => deploymentsIn(home.project).of(top));
  return (
    deployments.every((deployment) => deployment.isCertain) &&
    placements.every(({ evaluations }) =>
      evaluations.every((evaluation) => !evaluation.deployment || isCertain(evaluation, source)),
    )
  );
}

/** What the keys or the module instances depend on, of all that can differ outside the committed code. */
function inputsInDoubt(moved: MovedBlockKeys): string[] {
  const find = inputFinder(moved);
  const detached = find(undefined);
  if ((detached.isSufficient && detached.inputs.length === 0) || hasOnlyCertainDeployments(moved)) return [];
  const deployments = deploymentsOfHome(moved);
  const found = deployments.length > 0 ? deployments.map(find) : [detached];
  return [...new Set(found.flatMap(({ inputs }) => inputs))];
}

/** Whether conditions on the inputs may read better than those on the keys, and pass the same deployments in sight. */
function prefersInputs({ calls, placements }: MovedBlockKeys, onKeys: readonly string[]): boolean {
  const hasState = placements.some(({ evaluations }) => evaluations.some(({ deployment }) => deployment?.state));
  return (
    calls.length > 0 && !hasState && (calls.some(hasSeveralInstances) || onKeys.join().length > MAX_READABLE_LENGTH)
  );
}

function casesFor(moved: MovedBlockKeys): Pick<Assumption, "cases" | "outputs"> | undefined {
  const onKeys = keyCases(moved);
  // The inputs of a module that is also called are not the same from one call to the next.
  const isOnlyRoot = moved.unit !== undefined || pathsTo(moved.home).every(({ calls }) => calls.length === 0);
  const onInputs = isOnlyRoot && (!onKeys || prefersInputs(moved, onKeys)) ? inputCases(moved) : undefined;
  // A hash tells a reader nothing, and stops a deployment over a field that is no key.
  const isHashed = onInputs?.some(comparesHash) && onKeys && !onKeys.some(comparesHash);
  const cases = (isHashed ? undefined : onInputs) ?? onKeys;
  return cases ? { cases } : outputCases(moved);
}

/** The tests that may plan a module with values for which the cases do not hold. */
function testsAffected({ module, inputs, cases }: Omit<Assumption, "tests">): HclFile[] {
  const { project, testFiles, dir } = module;
  const passesByDefault = testFiles.length > 0 && holdsIn(rootInstance(project, { dir, flags: [] }), cases);
  const textsFor = ({ path: file, text }: HclFile): string[] => [
    text,
    ...testVarFiles(project, path.dirname(file)).map((one) => project.files.readLoosely(one)),
  ];
  const maySet = (file: HclFile, input: string): boolean =>
    !input.startsWith("var.") ||
    textsFor(file).some((text) => text.includes(input.slice("var.".length)) || text.includes("override_module"));
  return testFiles.filter(
    (file) =>
      file.outline.some(({ type }) => type === "run") &&
      (!passesByDefault || inputs.some((input) => maySet(file, input))),
  );
}

export function withTests(assumption: Omit<Assumption, "tests">): Assumption | Refusal {
  const { module } = assumption;
  const { project } = module;
  const modules = pathsFrom(moduleRunBy(module) ?? module).map((below) => below.module);
  const old = constraintRulingOut(modules, GUARD_VERSION);
  if (old) {
    return refuse(
      "old-terraform",
      `its moves need a guard, and required_version in ${old} rules out ${GUARD_VERSION}, the first release that can hold one`,
      `Upgrade to ${GUARD_VERSION} or later and raise required_version, or ${WITHOUT_GUARD}`,
    );
  }
  const tests = testsAffected(assumption);
  const closed = tests.find(({ path, isJson }) => isJson || project.whyNotOwn(path));
  if (!closed) return { ...assumption, tests };
  const why = `its moves need a guard, which would fail ${project.repository.relative(closed.path)}, a test that tfmod cannot edit`;
  return refuse("unrewritable-file", why, `Write the test as a .tftest.hcl file, or ${WITHOUT_GUARD}`);
}

/** What a block's moves assume in each root, or why no guard can check that. Nothing where nothing is in doubt. */
export function assumptionsFor(
  converted: Omit<MovedBlockKeys, "home" | "calls">,
  deferred: readonly DeferredRoot[] = [],
): Assumption[] | Refusal {
  const { block } = converted;
  const assumptions: Assumption[] = [];
  // A data source has no state to move.
  if (block.kind === "data" || block.module.project.options.guard === false) return [];
  for (const { folder, address } of deferred.filter(({ isPublished }) => !isPublished)) {
    const closed = closedAssumption(folder, address);
    if (isRefusal(closed)) return closed;
    assumptions.push(closed);
  }
  const isDeferred = ({ placements, unit, home }: MovedBlockKeys): boolean =>
    placements.length === 0 && deferred.some(({ folder }) => folder === (unit?.folder ?? home));
  for (const moved of byHome(converted).filter((one) => !isDeferred(one))) {
    const inputs = inputsInDoubt(moved);
    if (inputs.length === 0) continue;
    const { home: module, calls } = moved;
    const checked = casesFor(moved);
    if (!checked) {
      const why = `its keys depend on ${listed(inputs)}, which may differ in another deployment, and no guard in ${moduleInWords(module)} can check them`;
      return refuse("unguardable-keys", why, `Give the deployed values with --var-file or --var, or ${WITHOUT_GUARD}`);
    }
    if (holdsIn(withShownInputs(module, undefined, []), checked.cases)) continue;
    const address = chainAddress([...calls, block]);
    const assumption = withTests({
      kind: "assumption",
      module: moved.unit?.folder ?? module,
      block: address,
      inputs,
      ...checked,
    });
    if (isRefusal(assumption)) return assumption;
    assumptions.push(assumption);
  }
  return assumptions;
}

/** For a block that gets no moves: no deployment of the root passes until its state has been moved. */
function closedAssumption(root: Module, block: string): Assumption | Refusal {
  return withTests({ kind: "assumption", module: root, block, inputs: [], cases: [] });
}

/** For a value that is written into the code, and is right only where these variables of a root are as in sight. */
export function sameInputsAssumptions(root: Module, block: string, inputs: string[]): Assumption[] | undefined {
  const { project } = root;
  const deployments = deploymentsIn(project).of(root);
  if (project.options.guard === false || deployments.every(hasCertainInputs)) return [];
  const conditions = deployments.map((one) => inputs.map((input) => hasSameValue(rootInstance(project, one), input)));
  if (conditions.flat().includes(undefined) || pathsTo(root).length > 1) return undefined;
  const cases = conditions.map((parts) => parts.join(" && "));
  const assumption = withTests({ kind: "assumption", module: root, block, inputs, cases });
  return isRefusal(assumption) ? undefined : [assumption];
}
