import path from "node:path";
import { type Analysis, analyze } from "../engine/analyze.ts";
import type { AnalyzeOptions } from "../engine/options/options.ts";
import type { Outcome } from "../engine/outcome.ts";
import { markFixed, writeChanges } from "../engine/write/write.ts";
import { SourceError } from "../hcl/source-error.ts";
import { fixesOf } from "../refactor/fix.ts";
import { type Deployment, workingDirOf } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import { whyPublished } from "../terraform/deployments/usage.ts";
import { isConfigFile, isUnitFile } from "../terraform/repository/file-kinds.ts";
import { isInside } from "../terraform/repository/files.ts";
import { moduleRunBy } from "../terraform/terragrunt/units.ts";
import { type Baseline, type Log, planRoot, planWhole } from "./baseline.ts";
import { withCleanUp } from "./clean-up.ts";
import { comparePlans, replacedWhileMoved } from "./compare.ts";
import { declareRoot } from "./declare.ts";
import { DeclaredChanges } from "./declared-changes.ts";
import { Failure, withDetails } from "./failure.ts";
import { Tool } from "./tool.ts";

export interface VerifyOptions {
  /** Put the files back even when the fix is proved. */
  dryRun?: boolean;
  /** The program to plan with. By default `terraform`, or else `tofu`. */
  terraform?: string;
  /** Takes a line of progress. */
  log?: Log;
}

type PlanProof = NonNullable<Outcome["proofs"]>[number];

/** The roots that lead to the module that a file is in. Nothing for a new module, as `extract` makes, which no root calls yet. */
function rootsAbove({ projects }: Analysis, file: string): Module[] | undefined {
  const folder = path.dirname(file);
  const hasCode = projects.some(({ files }) =>
    files.list(folder).files.some((name) => isConfigFile(name) || isUnitFile(name)),
  );
  if (!hasCode) return undefined;
  const holders = projects.filter(({ repository }) => isInside(repository.root, file));
  return holders.flatMap((project) => pathsTo(project.module(folder))).map(({ top }) => moduleRunBy(top) ?? top);
}

class Verification {
  /** The plans before the fix, by the root's folder. */
  private readonly baselines = new Map<string, Baseline[]>();
  readonly unverified: string[] = [];
  private restore?: () => void;

  private analysis!: Analysis;
  outcome!: Outcome;

  constructor(
    private options: AnalyzeOptions,
    private readonly tool: Tool,
    private readonly log: Log,
  ) {}

  async analyze(): Promise<void> {
    this.analysis = await analyze(this.options);
    this.outcome = await this.analysis.fixAll({ forWrite: true });
  }

  /** Plans each root that a finding or a change bears on. What the plans unlock can reach further roots. */
  async planAll(): Promise<void> {
    const { findings, changes } = this.outcome;
    const files = [...findings.map(({ file }) => file), ...changes.map((change) => change.path)];
    const roots = new Set(files.flatMap((file) => rootsAbove(this.analysis, file) ?? []));
    const due = [...roots].filter(({ dir }) => !this.baselines.has(dir));
    if (due.length === 0) return;
    for (const root of due) this.baselines.set(root.dir, await this.plan(root));
    await this.analyze();
    await this.planAll();
  }

  private leaveOut(sentence: string): void {
    this.unverified.push(sentence);
    this.log(`Not verified: ${sentence}`);
  }

  private async plan(root: Module): Promise<Baseline[]> {
    const why = whyPublished(root);
    if (why) {
      this.leaveOut(`${root.name}, as ${why}.`);
      return [];
    }
    const byFolder = Map.groupBy(deploymentsIn(root.project).of(root), workingDirOf);
    const baselines: Baseline[] = [];
    for (const [dir, deployments] of byFolder) baselines.push(...(await this.planIn(root, dir, deployments)));
    return baselines;
  }

  /** Plans the deployments that share one backend: a root's own, or one Terragrunt unit's. */
  private async planIn(root: Module, dir: string, deployments: Deployment[]): Promise<Baseline[]> {
    const { baselines, otherWorkspaces } = await planRoot(root, dir, deployments, this.tool, this.log);
    const { declared, unplanned } = declareRoot(root, deployments, baselines, otherWorkspaces);
    for (const deployment of unplanned) {
      const name = deploymentsIn(root.project).describe(deployment);
      this.leaveOut(`${name}, as no state that was planned is known to be its own. It is judged as without --verify.`);
    }
    const others = (this.options.declared ?? []).filter((other) => workingDirOf(other) !== dir);
    this.options = { ...this.options, declared: [...others, ...declared] };
    return baselines;
  }

  /** Writes the changes and plans again. It throws at the first deployment whose plan differs. */
  async prove(): Promise<PlanProof[]> {
    const { analysis, outcome } = this;
    const affected = outcome.changes.flatMap(({ path: file }) => {
      const baselines = rootsAbove(analysis, file)?.flatMap(({ dir }) => this.baselines.get(dir) ?? []);
      if (baselines?.length !== 0) return baselines ?? [];
      const advice = "leave this module out, or fix it without --verify";
      throw new SourceError(
        path.dirname(file),
        `no root that can be planned uses it, so no file was changed; ${advice}`,
      );
    });
    this.restore = writeChanges(outcome.changes, analysis.projects);
    return Array.fromAsync(new Set(affected), (baseline) => this.planAgain(baseline));
  }

  private async planAgain({ deployment, workspace, name, plan: before }: Baseline): Promise<PlanProof> {
    const { tool } = this;
    const undone = (why: string, details: SourceError[] = []): Failure =>
      new Failure(deployment.dir, `the fix was undone, as ${why}`, details);
    this.log(`Planning ${name} again, with the fix`);
    if (this.options.refactoring) await tool.installModules(workingDirOf(deployment));
    const { plan: after } = await planWhole(tool, deployment, workspace).catch((error: unknown) => {
      throw error instanceof SourceError ? undone(`${name} does not plan with it`, withDetails(error)) : error;
    });

    const declared = new DeclaredChanges(deployment, fixesOf(this.outcome.findings));
    const rest = declared.withoutAdditions(before, after);
    const { differences, ...counts } = comparePlans(declared.underNewBlocks(before), rest, declared.updates);
    const details = [...differences, ...declared.strayMoves(before, after)].map(
      (line) => new SourceError(deployment.dir, line),
    );
    if (details.length > 0) throw undone(`it changes the plan of ${name}`, details);
    const replaced = replacedWhileMoved(before, after);
    if (replaced) {
      const advice = "give the deployed values with --var-file or --var, or apply that change first";
      throw undone(`the plan of ${name} replaces ${replaced} anyway, which proves nothing about its key; ${advice}`);
    }
    const creates = after.changes.length - rest.changes.length;
    return {
      deployment: name,
      tool: tool.nameIn(workingDirOf(deployment)),
      ...counts,
      ...(creates > 0 && { creates }),
    };
  }

  keepChanges(): void {
    this.restore = undefined;
  }

  cleanUp(): void {
    try {
      this.restore?.();
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      throw new SourceError(
        error.path,
        `the unproved fix is still in your files, as it could not be undone: ${error.message}`,
      );
    } finally {
      this.tool.close();
    }
  }
}

/**
 * Plans, fixes with what the plans show, and plans again. If that fails or shows a difference, the files are as they
 * were and the outcome has the error and no changes.
 */
export async function fixAndVerify(
  options: AnalyzeOptions,
  { dryRun, terraform, log = () => {} }: VerifyOptions,
): Promise<Outcome> {
  const verification = new Verification(options, new Tool(terraform, options.env ?? process.env), log);
  await verification.analyze();
  const work = async (): Promise<Outcome> => {
    try {
      await verification.planAll();
      const proofs = await verification.prove();
      const { outcome, unverified } = verification;
      if (dryRun) return { ...outcome, proofs, unverified };
      verification.keepChanges();
      return { ...markFixed(outcome), proofs, unverified };
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      const { findings, errors } = verification.outcome;
      return { findings, errors: [...errors, ...withDetails(error)], changes: [] };
    }
  };
  return withCleanUp(work, () => verification.cleanUp(), log);
}
