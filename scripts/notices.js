import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const RULE = `\n\n${"-".repeat(80)}\n\n`;

/** The licence texts of the packages that these files, given relative to `root`, come from. */
export function notices(root, files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const entries = new Set([...folders].map((folder) => notice(join(root, folder))));
  return `${["tfmod's package includes the following software.", ...[...entries].sort()].join(RULE)}\n`;
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0) throw new Error(`${name} is bundled but ships no licence text`);
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
