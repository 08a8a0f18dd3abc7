import path from "node:path";
import type { Codemod } from "../../codemod/codemod.ts";
import type { Applied } from "../../refactor/report.ts";
import type { Cache } from "../../terraform/config/cache.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment, Inputs } from "../../terraform/config/inputs.ts";
import type { Project } from "../../terraform/config/project.ts";
import type { Overlay } from "../../terraform/repository/files.ts";
import { Ignores } from "../options/ignores.ts";
import { givenInputs } from "../options/inputs.ts";
import type { AnalyzeOptions } from "../options/options.ts";
import { isTriggered, type Registry } from "../options/registry.ts";
import { Settings } from "../options/settings.ts";
import { existingPath, type Target } from "../options/targets.ts";
import { findApplied } from "./applied.ts";

export interface ResolvedOptions extends AnalyzeOptions {
  cwd: string;
  overlay: Overlay;
  cache: Cache;
  registry: Registry;
}

/** One repository's part in a run: its code, and what the user allows tfmod to do there. */
export class Scope {
  readonly project: Project;
  readonly settings: Settings;
  readonly ignores: Ignores;
  private history?: { applied: Applied | undefined };

  constructor(
    readonly target: Target,
    readonly options: ResolvedOptions,
  ) {
    const { cwd, cache, overlay, registry, config, textFilter, declared = [] } = options;
    const configured = (): Deployment[] =>
      this.settings.deployments().filter(({ dir }) => !declared.some((given) => given.dir === dir));
    let all: Deployment[] | undefined;
    const inputs: Inputs = {
      ...givenInputs(options, cwd),
      paths: [...target.folders, ...target.files],
      // Finding every configuration file walks the repository, so it waits until deployments are needed.
      get declared(): Deployment[] {
        return (all ??= [...declared, ...configured()]);
      },
    };
    const movesFile = (dir: string): string | undefined => this.settings.movesFile(dir);
    this.project = cache.project(
      target.repository,
      { inputs, textFilter, movesFile, guard: options.guard, deferMoves: options.deferMoves },
      overlay,
    );
    this.settings = new Settings(this.project, registry, config && existingPath(path.resolve(cwd, config)));
    this.ignores = new Ignores(registry);
  }

  applied(): Applied | undefined {
    this.history ??= { applied: findApplied(this.project, this.options.applied, this.options.cache) };
    return this.history.applied;
  }

  triggers(codemod: Codemod, block: Declaration): boolean {
    if (codemod.readsDownloads && block.kind === "module") return true;
    return !this.project.isFiltered(block.file) || isTriggered(codemod, block.text);
  }

  isIgnored({ id }: Codemod, block: Declaration): boolean {
    const isEnabled = this.options.only?.includes(id) || this.settings.isEnabled(id, block.module.dir);
    return !isEnabled || this.settings.isExcluded(block.file.path) || this.ignores.has(id, block);
  }

  /** Why a file is not the user's to fix, as a phrase. */
  whyOutOfBounds(file: string): string | undefined {
    const { repository } = this.project;
    if (repository.isForeign(file)) return "a downloaded file or one outside the repository";
    if (repository.isIgnored(file)) return "a file that git ignores";
    return this.settings.isExcluded(file) ? "a file that the configuration excludes" : undefined;
  }
}
