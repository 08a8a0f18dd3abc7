import { ErrorLog } from "../../hcl/error-log.ts";
import type { HclFile } from "../../hcl/file.ts";
import { Files, Folders, type Overlay } from "../repository/files.ts";
import type { Repository } from "../repository/repository.ts";
import { Project, type ProjectOptions } from "./project.ts";

/**
 * What runs have read from the disk and from git, and parsed. A run that is given a cache takes the disk to be as it
 * was, so call `refresh` when it may have changed, and before a run whose edits will be used.
 */
export class Cache {
  private readonly fromDisk = new Map<string, HclFile | undefined>();
  private fromOverlay = new Map<string, HclFile | undefined>();
  private folders = new Folders();
  private readonly repositories = new Map<string, Repository>();
  /** What turns the working tree into a commit, by repository and ref. Nothing where there is no such commit. */
  readonly commits = new Map<string, Overlay | undefined>();

  /** Forgets everything but the files whose text is still the same. */
  refresh(): void {
    const [disk, unreadable] = [new Files(), new ErrorLog()];
    for (const [path, file] of this.fromDisk) {
      if (!file || unreadable.attempt(() => disk.readCode(path)) !== file.text) this.fromDisk.delete(path);
    }
    this.folders = new Folders();
    this.repositories.clear();
    this.commits.clear();
  }

  project(repository: Repository, options: ProjectOptions, overlay: Overlay): Project {
    this.fromOverlay = new Map([...this.fromOverlay].filter(([path, file]) => overlay.get(path) === file?.text));
    return new Project(
      this.repositories.getOrInsertComputed(repository.root, () => repository),
      options,
      new Files(overlay, this.folders),
      this.fromDisk,
      this.fromOverlay,
    );
  }
}
