import { readFileSync } from "node:fs";
import type { FileTexts } from "./scope.ts";

export const KNOWN = readFileSync(new URL("known.txt", import.meta.url), "utf8")
  .split(/\r?\n/)
  .filter((line) => line !== "" && !line.startsWith("#"));

/** What the expressions in known.txt read. */
export const FILES: FileTexts = {
  "data/a.txt": "one\r\ntwo\n",
  "data/b.txt": "",
  "data/c (1)+.txt": "",
  "data/.hidden.txt": "",
  "data/sub/d.txt": "",
  "data/sub/.deep/e.json": "",
  "data/list.tpl": '%{ for name in names ~}\n- "${upper(name)}" \\n $${x}\r\n%{ endfor ~}\n${n}',
};
