import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import type { Project } from "../../terraform/config/project.ts";
import { isInside } from "../../terraform/repository/files.ts";
import { SETTINGS_FILE } from "../../terraform/repository/inventory.ts";
import { rootAndUnitIn } from "../../terraform/terragrunt/units.ts";
import { type Config, parseConfig } from "./config.ts";
import { readState } from "./inputs.ts";
import type { Registry } from "./registry.ts";

/** What the configuration files say of each place in a repository. The nearest that speaks of something decides. */
export class Settings {
  private readonly chains = new Map<string, Config[]>();
  private readonly parsed = new Map<string, Config | undefined>();

  constructor(
    private readonly project: Project,
    private readonly registry: Registry,
    /** The file that the user named, which replaces all others. */
    private readonly named: string | undefined,
  ) {}

  /** The configuration files that apply in a folder, nearest first. */
  configsFor(folder: string): Config[] {
    return this.chains.getOrInsertComputed(folder, () => {
      const { root, isGit } = this.project.repository;
      const parent = path.dirname(folder);
      const isTop = this.named !== undefined || parent === folder || (isGit && folder === root);
      const own = this.read(this.named ?? path.join(folder, SETTINGS_FILE));
      return [...(own ? [own] : []), ...(isTop ? [] : this.configsFor(parent))];
    });
  }

  private read(name: string): Config | undefined {
    return this.parsed.getOrInsertComputed(name, () => {
      const file = this.project.file(name);
      if (!file && name === this.named) throw new SourceError(name, "not a file");
      return file && parseConfig(file, this.registry);
    });
  }

  isEnabled(id: string, folder: string): boolean {
    const config = this.configsFor(folder).find(({ enabled }) => enabled.has(id));
    return config?.enabled.get(id) ?? true;
  }

  movesFile(folder: string): string | undefined {
    return this.configsFor(folder).find(({ movesFile }) => movesFile)?.movesFile;
  }

  isExcluded(file: string): boolean {
    return this.configsFor(path.dirname(file)).some((config) => {
      const folder = path.dirname(config.path);
      // A named file may be kept anywhere. Beyond its own folder, its patterns start at the top of the repository.
      const base = isInside(folder, file) ? folder : this.project.repository.root;
      return isInside(base, file) && config.exclude.ignores(path.relative(base, file).replaceAll(path.sep, "/"));
    });
  }

  /** The deployments of every root in the repository, since any of them may call a module that is being fixed. */
  deployments(): Deployment[] {
    const { inventory, repository } = this.project;
    const folders = inventory.settingsFolders.filter((folder) => !repository.isIgnored(folder));
    const configs = new Set([...folders, repository.root].flatMap((folder) => this.configsFor(folder)));
    return [...configs].flatMap((config) =>
      config.deployments.map(({ stateFile, ...written }) => {
        const deployment = { ...written, ...rootAndUnitIn(this.project.module(written.dir)) };
        const problem = this.whyUnfit(deployment);
        if (problem) throw new SourceError(config.path, problem);
        return { ...deployment, state: stateFile ? readState(stateFile) : undefined };
      }),
    );
  }

  /** A slip here would leave a root with its defaults, and tfmod trusting them. */
  private whyUnfit({ dir, flags }: Deployment): string | undefined {
    const root = this.project.module(dir);
    if (root.files.length === 0) return `a deployment names ${root.name}, which holds no Terraform code`;
    const [name] = flags.flatMap((flag) => ("name" in flag && !root.declaration(`var.${flag.name}`) ? flag.name : []));
    return name && `a deployment of ${root.name} sets ${JSON.stringify(name)}, which is not one of its variables`;
  }
}
