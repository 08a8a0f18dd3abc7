import path from "node:path";
import { formatAddress } from "../../terraform/address/address.ts";
import { withCallers } from "../../terraform/config/calls.ts";
import type { Module } from "../../terraform/config/module.ts";
import { constraintRulingOut } from "../../terraform/config/settings.ts";
import { tofuTwin } from "../../terraform/repository/file-kinds.ts";
import { generatedNames } from "../../terraform/terragrunt/unit-code.ts";
import { isCopiedIntoModule, moduleRunBy, unitsCopying } from "../../terraform/terragrunt/units.ts";
import { movesIn, type StateChange } from "../fix.ts";
import { type Refusal, refuse } from "../refusal.ts";

/** Terragrunt copies a unit's files over its module's, so a moves file in either needs a name that the other lacks. */
function movesFileName(home: Module): string {
  const run = moduleRunBy(home);
  const units = unitsCopying(home);
  const others = run ? [run] : units.filter(({ dir }) => dir !== home.dir);
  const taken = new Set([
    ...others.flatMap(({ dir }) => home.project.files.list(dir).files),
    ...units.flatMap(generatedNames),
  ]);
  const configured = home.project.options.movesFile?.(home.dir) ?? "moved.tf";
  const { name, ext } = path.parse(configured);
  const stem = isCopiedIntoModule(home) ? `${name}-unit` : name;
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? stem : `${stem}-${number}`;
    if (!taken.has(`${candidate}.tf`) && !taken.has(`${candidate}.tofu`)) return candidate + ext;
  }
}

/** The files that take a module's moves. A `.tofu` file hides its `.tf` twin from OpenTofu, so it needs them too. */
export function movesFiles(home: Module): string[] {
  const name = movesFileName(home);
  const { files } = home.project.files.list(home.dir);
  const twin = tofuTwin(name);
  // A unit that fetches its module has no code here.
  const code = (moduleRunBy(home) ?? home).files;
  const isOpenTofuOnly = code.length > 0 && code.every((file) => /\.tofu(\.json)?$/.test(file.path));
  const names = twin === undefined ? [name] : isOpenTofuOnly ? [twin] : files.includes(twin) ? [name, twin] : [name];
  return names.map((one) => path.join(home.dir, one));
}

/** A move as it is written in one file. */
export interface MovedBlock {
  path: string;
  from: string;
  to: string;
}

/** The `moved` blocks that make some state changes. */
export function movedBlocksFor(changes: readonly StateChange[] = []): MovedBlock[] {
  const files = new Map<Module, string[]>();
  return movesIn(changes).flatMap(({ module, from, to }) =>
    files
      .getOrInsertComputed(module, () => movesFiles(module))
      .map((path) => ({
        path,
        from: formatAddress(from),
        to: formatAddress(to),
      })),
  );
}

export function formatMovedBlock({ from, to }: Omit<MovedBlock, "path">): string {
  return `moved {\n  from = ${from}\n  to   = ${to}\n}`;
}

export function whyNoMovedBlocks(module: Module): Refusal | undefined {
  const file = constraintRulingOut(withCallers(module), "1.1.0");
  const why = `required_version in ${file} rules out 1.1.0, the first release with moved blocks.`;
  return file ? refuse("old-terraform", why, "Upgrade to 1.1.0 or later and raise required_version.") : undefined;
}
