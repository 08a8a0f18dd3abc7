import path from "node:path";
import { isIdentifier } from "../../hcl/quote.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { isUsedByTerragrunt } from "../../terraform/deployments/usage.ts";
import { namedOutput } from "../../terraform/graph/graph.ts";
import { isInside, localFolder } from "../../terraform/repository/files.ts";
import { addressesThrough } from "../boundary/addresses.ts";
import { whyShared } from "../boundary/callers.ts";
import { isDependency, mayHoldDataSource } from "../boundary/references.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import type { Uses } from "../uses.ts";
import { placeIn } from "../wording.ts";
import { anyWaitsFor } from "./waits.ts";

/** The module that blocks are extracted into. */
export interface Destination {
  /** `module.NAME` */
  address: string;
  name: string;
  /** A new module has no files yet. */
  module: Module;
  /** Set where the call is already there. */
  call?: Declaration;
}

function unfit(why: string, nextStep = "Choose another name with --module."): RefusalError {
  return new RefusalError("unfit-module", why, nextStep);
}

function newModule(parent: Module, dir: string): Module {
  const { project } = parent;
  const shown = project.repository.relative(dir);
  const other = "Choose another folder with --source.";
  if (project.repository.isForeign(dir)) throw unfit(`${shown} is not a folder of the repository's own.`, other);
  for (let folder = dir; folder !== project.repository.root; folder = path.dirname(folder)) {
    const { files, links } = project.files.list(path.dirname(folder));
    const isTaken = [...files, ...links].includes(path.basename(folder));
    if (isTaken) throw unfit(`${project.repository.relative(folder)} is a file or a symbolic link.`, other);
  }
  if (project.module(dir).files.length > 0) throw unfit(`${shown} already holds a module.`, other);
  if (!isInside(parent.dir, dir) && isUsedByTerragrunt(parent)) {
    throw unfit(`Terragrunt may copy ${parent.name} without ${shown}.`, `Choose a folder inside ${parent.name}.`);
  }
  return project.module(dir);
}

function existingModule(call: Declaration, dir: string | undefined): Module {
  const { project } = call.module;
  const { address } = call;
  const callee = project.calls.calleeOf(call);
  if (!callee) throw unfit(`${address} is a call of a remote module.`);
  if (dir !== undefined && dir !== callee.dir) throw unfit(`${address} is already a call of ${callee.name}.`);
  const argument = ["count", "for_each", "depends_on"].find((name) => call.argument(name));
  if (argument) throw unfit(`${address} has ${argument}, which would come to apply to the extracted blocks.`);
  if (call.overrides.length > 0 || call.twin || call.file.isJson || call.block.blocks.length > 0) {
    throw unfit(`${address} is overridden, is written in JSON, or has a nested block.`);
  }
  const shared = whyShared(call, callee);
  if (shared) throw unfit(`The blocks would reach every user of ${callee.name}, and ${shared}.`);
  if (callee.blocksOfKind("provider").length > 0) throw unfit(`${callee.name} configures a provider of its own.`);
  return callee;
}

/** `source` is relative to the parent, as it is in the call. */
export function destinationModule(parent: Module, name: string, source: string | undefined): Destination {
  if (!isIdentifier(name)) {
    throw unfit(
      `"${name}" is not a valid name.`,
      "Use letters, digits, underscores and dashes, and start with a letter.",
    );
  }
  const address = `module.${name}`;
  const call = parent.declaration(address);
  const dir = source === undefined ? undefined : localFolder(parent.dir, source);
  const module = call ? existingModule(call, dir) : newModule(parent, dir ?? path.join(parent.dir, "modules", name));
  return { address, name, module, call };
}

/** What reads or waits for a call as a whole would come to see its new outputs and wait for its new blocks. */
export function requireUnnoticed({ address }: Destination, members: ReadonlySet<Declaration>, uses: Uses): void {
  for (const reference of uses.referencesTo(address)) {
    if (namedOutput(reference.node, reference.parents) !== undefined) continue;
    const holder = uses.module.owner(reference.holder);
    const place = placeIn(uses.module, reference.file, reference.node);
    const nextStep = "Name the outputs that it needs there, or extract into a new module.";
    if (!isDependency(reference)) {
      throw new RefusalError("whole-module-read", `${place} reads the whole of ${address}.`, nextStep);
    }
    if (anyWaitsFor([...members], holder)) {
      const why = `${place} waits for all of ${address}, which would wait for it.`;
      throw new RefusalError("dependency-cycle", why, nextStep);
    }
    if (mayHoldDataSource(holder)) {
      const why = `${place} waits for all of ${address}, so changes to the extracted blocks would put off a data source.`;
      throw new RefusalError("deferred-read", why, nextStep);
    }
  }
  const whole = addressesThrough(uses, new Set([address])).find(({ steps }) => steps.length === 1);
  if (whole) throw unfit(`The test at ${placeIn(uses.module, whole.file, whole.block)} names all of ${address}.`);
}
