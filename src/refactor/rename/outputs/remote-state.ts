import path from "node:path";
import { attributeOf, entryOf, literalOf } from "../../../hcl/access.ts";
import type { HclFile } from "../../../hcl/file.ts";
import type { Expression } from "../../../hcl/syntax.ts";
import { unwrap } from "../../../hcl/walk.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { backendOf } from "../../../terraform/config/settings.ts";
import { isInside } from "../../../terraform/repository/files.ts";
import { listed } from "../../wording.ts";
import type { Occurrences } from "../occurrences.ts";
import { BY_STAGES, ModuleReader, repeated } from "./module-reader.ts";
import type { ShapeListener } from "./shape-reader.ts";
import { objectOf, OUTPUTS } from "./shape.ts";

const TYPE = "terraform_remote_state";

/** The settings that tell one state from another in the same kind of backend. */
const LOCATION = ["bucket", "key", "prefix", "container_name", "address"];

function entryIn(block: Declaration, argument: string, name: string): Expression | undefined {
  const object = block.argument(argument)?.node;
  return entryOf(object && unwrap(object), name);
}

/** Whether a data source may read a root's state: nothing that both spell out says otherwise. */
function mayRead(reader: Declaration, root: Module): boolean {
  const backend = backendOf(root);
  const setting = (name: string): unknown => literalOf(entryIn(reader, "config", name));
  const [kind, file] = [literalOf(reader.argument("backend")?.node), setting("path")];
  if (kind === "local" && typeof file === "string" && !attributeOf(backend ?? reader.block, "path")) {
    return isInside(root.dir, path.resolve(reader.module.dir, file));
  }
  if (backend?.type !== "backend") return true;
  if (kind !== undefined && kind !== backend.labels[0]) return false;
  return LOCATION.every((name) => {
    const [own, read] = [literalOf(attributeOf(backend, name)?.value), setting(name)];
    // The key of a workspace's state starts with `env:/NAME/`.
    return !own || typeof read !== "string" || read.endsWith(String(own));
  });
}

/**
 * Finds the `terraform_remote_state` blocks that may read a root's output. They see the new name only once the root is
 * applied, so they are left to the user. One that would carry on without the output stops the rename.
 */
export function checkRemoteStateReaders(found: Occurrences): void {
  const { module: root, name } = found;
  const { project } = root;
  const places = new Set<string>();
  const refuseOptional = (file: HclFile, node: Expression): void =>
    found.refuseAt(file, node, "may read this output from remote state, and would carry on without it", BY_STAGES);
  for (const module of project.inventory.moduleFolders.map((dir) => project.module(dir))) {
    if (module === root || ![TYPE, name].every((word) => module.files.some(({ text }) => text.includes(word))))
      continue;
    for (const source of module.declarations("data").filter((block) => block.type === TYPE && mayRead(block, root))) {
      const fallback = entryIn(source, "defaults", name);
      if (fallback) refuseOptional(source.argument("defaults")!.file, fallback);
      const shape = repeated(source, objectOf([["outputs", OUTPUTS]]));
      const listenerFor = (file: HclFile): ShapeListener => ({
        read: (node, isOptional) => (isOptional ? refuseOptional(file, node) : places.add(found.placeOf(file, node))),
        escape: (node) => places.add(found.placeOf(file, node)),
      });
      new ModuleReader(module, name, (block) => (block === source ? shape : undefined), listenerFor).follow(
        source.address,
      );
    }
  }
  if (places.size > 0) found.notes.add(`Remote state readers here that may be among them: ${listed(places)}.`);
}
