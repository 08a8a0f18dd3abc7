import fs from "node:fs";
import path from "node:path";
import { HclFile } from "../../hcl/file.ts";
import { isConfigFile, isTestFile } from "../repository/file-kinds.ts";
import { Files, type Folders, hasStrayBytes, type Overlay, realPath } from "../repository/files.ts";
import { type Inventory, inventoryOf } from "../repository/inventory.ts";
import type { Repository } from "../repository/repository.ts";
import { Calls } from "./calls.ts";
import type { Declaration } from "./declaration.ts";
import type { Inputs } from "./inputs.ts";
import { Module } from "./module.ts";

export interface ProjectOptions {
  inputs: Inputs;
  /** `false` parses everything instead of searching the text first. Only the speed differs. */
  textFilter?: boolean;
  /** Blocks whose keys are unknown or disagree are converted too, with no moves. */
  deferMoves?: boolean;
  /** `false` says that there are no deployments but those in sight, so that moves need no guard. */
  guard?: boolean;
  /** The name of the file that takes the `moved` blocks of the module in a folder, where one is configured. */
  movesFile?: (dir: string) => string | undefined;
}

/** Most edits add and remove no file, so the projects before and after them share one inventory. */
const inventories = new WeakMap<Folders, Map<string, Inventory>>();

/** The Terraform code of one repository at one moment. Nothing is read until something asks for it. */
export class Project {
  readonly calls = new Calls(this);
  private readonly modules = new Map<string, Module>();
  private knownInventory?: Inventory;
  private partialFolders?: Set<string>;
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
    return (this.files.overlay.has(file) ? this.fromOverlay : this.fromDisk).getOrInsertComputed(file, () => {
      const text = this.files.readCode(file);
      return text === undefined ? undefined : new HclFile(file, text);
    });
  }

  /** The module in a folder, whose links must be resolved. */
  module(dir: string): Module {
    return this.modules.getOrInsertComputed(dir, () => new Module(this, dir));
  }

  get inventory(): Inventory {
    const { repository, files } = this;
    return (this.knownInventory ??= inventories
      .getOrInsert(files.folders, new Map())
      .getOrInsertComputed([repository.root, ...files.addedOrHidden].join("\0"), () =>
        inventoryOf(repository, files, repository.root),
      ));
  }

  /** Whether a file's text can be searched in place of parsing it. JSON can spell a name with escapes. */
  isFiltered(file: HclFile): boolean {
    return this.options.textFilter !== false && !file.isJson;
  }

  mayMention(block: Declaration, word: string): boolean {
    return !this.isFiltered(block.file) || block.text.includes(word);
  }

  /** Why a codemod must not edit a file, as a phrase such as "a JSON file"; nothing if it may. */
  whyReadOnly(file: string): string | undefined {
    if (file.endsWith(".json")) return "a JSON file";
    return isTestFile(file) ? "a test file" : this.whyNotOwn(file);
  }

  /** Why a file is not one module's own to edit, as a phrase. A refactoring may edit any other. */
  whyNotOwn(file: string): string | undefined {
    if (this.repository.isForeign(file)) return "a downloaded file or one outside the repository";
    if (this.repository.isIgnored(file)) return "a file that git ignores";
    if (hasStrayBytes(file, this.file(file)?.text)) return "a file that is not valid UTF-8";
    const folder = path.dirname(file);
    this.partialFolders ??= new Set(
      this.repository.index.absent.filter((one) => isConfigFile(path.basename(one))).map(path.dirname),
    );
    if (this.partialFolders.has(folder)) return "a file of a module that the sparse checkout has only in part";
    this.linkTargets ??= new Set(this.inventory.linkedFiles.filter(fs.existsSync).map(realPath));
    if (this.linkTargets.has(file) || this.files.list(folder).links.includes(path.basename(file))) {
      return "a file that modules share through a symbolic link";
    }
    return undefined;
  }
}
