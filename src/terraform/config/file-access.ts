import path from "node:path";
import { type EvaluationScope, failure, string, type Unknown, unknown } from "../../evaluate/value.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { isInside } from "../repository/files.ts";
import type { Project } from "./project.ts";

const MAX_LISTED_FILES = 100_000;

type Content = ReturnType<EvaluationScope["readFile"]>;

/** Each workspace and each module instance reads the same files again. */
const contentsByProject = new WeakMap<Project, Map<string, Content>>();

function unseen(detail: string): Unknown {
  return unknown({ kind: "unsupported", subject: "a file", detail });
}

function contentOf({ repository, files }: Project, file: string): Content {
  // To `fileexists` and `try`, a broken link is a missing file.
  const exists = files.overlay.has(file) ? files.overlay.get(file) : files.realPath(file);
  if (exists === undefined) return failure("no such file");
  if (repository.isIgnored(file) && !repository.isForeign(file))
    return unknown({ kind: "private", subject: "a file", detail: repository.relative(file) });
  try {
    const text = files.read(file);
    return text === undefined ? unseen("it is not a regular file") : string(text);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    // That is no fault in the code: `fileexists` and `filemd5` take an archive of any size.
    return unknown({ kind: "unsupported", subject: repository.relative(file), detail: error.message });
  }
}

/**
 * The file functions' view of the disk: regular files inside the repository.
 * Relative paths start at the root module, which a detached module does not have.
 * Terragrunt copies the files in a unit's folder over those of the root.
 */
export function fileAccess(
  project: Project,
  rootDir: string | undefined,
  unitDir?: string,
): Omit<EvaluationScope, "lookup"> {
  const { repository, files } = project;
  const contents = contentsByProject.getOrInsert(project, new Map());

  const resolve = (written: string, isFolder = false): string | Unknown => {
    if (rootDir === undefined && !path.isAbsolute(written)) return unknown({ kind: "variable", subject: "path.root" });
    const inUnit = unitDir === undefined || written.startsWith("..") ? undefined : path.resolve(unitDir, written);
    const isCopied = inUnit !== undefined && unitDir !== rootDir && files.realPath(inUnit) !== undefined;
    if (isCopied && isFolder) return unseen("Terragrunt merges its folder with the unit's");
    const file = isCopied ? inUnit : path.resolve(rootDir ?? "", written);
    const isAllowed = !/^~|\0/.test(written) && isInside(repository.root, file);
    // In an earlier commit, a link may have led to another file than it does on disk.
    const real = isAllowed && (files.overlay.has(file) ? file : (files.realPath(file) ?? file));
    return real && isInside(repository.root, real) ? real : unseen("it lies outside the repository");
  };

  return {
    readFile(written) {
      const file = resolve(written);
      return typeof file === "string" ? contents.getOrInsertComputed(file, () => contentOf(project, file)) : file;
    },

    listFiles(written) {
      const top = resolve(written, true);
      if (typeof top !== "string") return top;
      const found: string[] = [];
      const folders = [""];
      for (const folder of folders) {
        const listing = files.list(path.join(top, folder));
        if (listing.links.length > 0) return unseen("its folder holds symbolic links");
        for (const name of listing.files) found.push(folder + name);
        for (const name of listing.folders) folders.push(`${folder}${name}/`);
        if (found.length > MAX_LISTED_FILES) return unseen(`its folder holds more than ${MAX_LISTED_FILES} files`);
      }
      return found;
    },
  };
}
