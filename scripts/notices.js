import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const RULE = `\n\n${"-".repeat(80)}\n\n`;

/** The licence texts of the packages that these files, given relative to `root`, come from. */
export function notices(root, files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const packages = [...folders].sort().map((folder) => readPackage(join(root, folder)));
  const entries = packages.map((one) =>
    [`${one.name} ${one.version} (${one.license})`, one.text || sameTerms(one, packages)].join("\n\n"),
  );
  return `${["tfmod's package includes the following software.", ...entries].join(RULE)}\n`;
}

function readPackage(folder) {
  const text = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim())
    .join("\n\n");
  return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), text };
}

/** For a package that names its licence but ships no copy of it. */
function sameTerms({ name, license, author }, packages) {
  const other = packages.find((one) => one.license === license && one.text);
  if (!other) throw new Error(`${name} is bundled, but no bundled package has the text of its licence, ${license}`);
  return `By ${author?.name ?? author ?? "its authors"}. The terms of ${license} are given under ${other.name}.`;
}
