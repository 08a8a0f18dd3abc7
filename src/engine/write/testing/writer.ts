import fs from "node:fs";
import path from "node:path";
import { Project } from "../../../terraform/config/project.ts";
import { Files } from "../../../terraform/repository/files.ts";
import { Repository } from "../../../terraform/repository/repository.ts";
import { writeChanges } from "../write.ts";

const WRITING_CALLS = ["writeFileSync", "renameSync", "rmSync", "chmodSync", "chownSync"];

/** Reads a folder as a run would. The result writes new texts to it. */
export function prepareWrite(folder: string, texts: Record<string, string>) {
  const inputs = { paths: [], flags: [], workspaces: [], states: [], declared: [], env: {} };
  const project = new Project(Repository.around(folder, folder), { inputs }, new Files());
  const changes = Object.entries(texts).map(([name, after]) => {
    const file = path.join(folder, name);
    void project.module(path.dirname(file)).files;
    return { path: file, before: project.file(file)?.text, after };
  });
  return () => writeChanges(changes, [project]);
}

/** Calls a function before each change to the disk, with how many came before. The result stops that. */
export function beforeEachWrite(act: (index: number) => void) {
  const originals = Object.fromEntries(WRITING_CALLS.map((name) => [name, fs[name]]));
  let index = 0;
  for (const [name, original] of Object.entries(originals)) fs[name] = (...args) => (act(index++), original(...args));
  return () => void Object.assign(fs, originals);
}
