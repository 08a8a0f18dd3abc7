import fs from "node:fs";
import path from "node:path";
import { HclFile } from "../hcl/file.ts";
import { Calls } from "./calls.ts";
import type { Declaration } from "./declaration.ts";
import type { Deployment, Inputs } from "./deployment.ts";
import { Deployments } from "./deployments.ts";
import { isTestFile } from "./file-kinds.ts";
import { Files, type Overlay, realPath } from "./files.ts";
import { ModuleInstance } from "./instance.ts";
import { memo } from "./memo.ts";
import { Module } from "./module.ts";
import type { Inventory, Repository } from "./repository.ts";

export interface ProjectOptions {
  inputs: Inputs;
  /** `false` parses everything instead of searching the text first. Only the speed differs. */
  textFilter?: boolean;
}

/** The Terraform code of one repository at one moment. Nothing is read until something asks for it. */
export class Project {
  readonly calls = new Calls(this);
  readonly deployments = new Deployments(this);
  private readonly modules = new Map<string, Module>();
  private readonly tops = new Map<Module | Deployment, ModuleInstance>();
  private surveyed?: Inventory;
  private linkTargets?: Set<string | undefined>;

  constructor(
    readonly repository: Repository,
    readonly options: ProjectOptions,
    readonly files: Files = new Files(),
    /** Files read from disk, shared with the projects that are derived from this one. */
    private readonly fromDisk = new Map<string, HclFile | undefined>(),
    private readonly fromOverlay = new Map<string, HclFile | undefined>(),
  ) {}

  /** The same project with some files changed. The others are not read or parsed again. */
  with(overlay: Overlay, options: ProjectOptions = this.options): Project {
    const unchanged = [...this.fromOverlay].filter(([file]) => !overlay.has(file));
    return new Project(this.repository, options, this.files.with(overlay), this.fromDisk, new Map(unchanged));
  }

  file(file: string): HclFile | undefined {
    return memo(this.files.overlay.has(file) ? this.fromOverlay : this.fromDisk, file, () => {
      const text = this.files.read(file);
      return text === undefined ? undefined : new HclFile(file, text);
    });
  }

  /** The module in a folder, whose links must be resolved. */
  module(dir: string): Module {
    return memo(this.modules, dir, () => new Module(this, dir));
  }

  get inventory(): Inventory {
    return (this.surveyed ??= this.repository.survey(this.files, this.repository.root));
  }

  /** A module as any caller might use it: its variables, workspace and data are unknown. */
  detached(module: Module): ModuleInstance {
    return memo(this.tops, module, () => new ModuleInstance(module, undefined));
  }

  /** The root module of a deployment. */
  deployed(deployment: Deployment): ModuleInstance {
    return memo(this.tops, deployment, () => new ModuleInstance(this.module(deployment.dir), deployment));
  }

  /** Whether a file's text can be searched in place of parsing it. JSON can spell a name with escapes. */
  isFiltered(file: HclFile): boolean {
    return this.options.textFilter !== false && !file.isJson;
  }

  mayMention(block: Declaration, word: string): boolean {
    return !this.isFiltered(block.file) || block.text.includes(word);
  }

  /** Why tfmod must not edit a file, as a phrase such as "a JSON file"; nothing if it may. */
  whyReadOnly(file: string): string | undefined {
    if (file.endsWith(".json")) return "a JSON file";
    if (isTestFile(file)) return "a test file";
    if (this.repository.isForeign(file)) return "a downloaded file or one outside the repository";
    if (this.repository.isIgnored(file)) return "a file that git ignores";
    const folder = path.dirname(file);
    this.linkTargets ??= new Set(this.inventory.linkedFiles.filter(fs.existsSync).map(realPath));
    if (this.linkTargets.has(file) || this.files.list(folder).links.includes(path.basename(file))) {
      return "a file that modules share through a symbolic link";
    }
    return undefined;
  }
}
