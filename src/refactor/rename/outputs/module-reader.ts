import type { HclFile } from "../../../hcl/file.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { referencesTo } from "../../../terraform/config/references.ts";
import { isTestFile } from "../../../terraform/repository/file-kinds.ts";
import type { Occurrences } from "../occurrences.ts";
import { type ShapeListener, ShapeReader } from "./shape-reader.ts";
import { collectionShape, holdsOutputs, type Shape } from "./shape.ts";

/** The next step where a reader in another state would carry on without the output. */
export const BY_STAGES = "Add an output with the new name, apply it, move the readers, then delete the old.";

const NO_BINDINGS = new Map<string, Shape>();

/** Records each read of the output as an occurrence, and each escape as a refusal. */
export function recorder(found: Occurrences, file: HclFile): ShapeListener {
  const problem = "uses the module's outputs as a whole, or mixed with other values";
  return {
    read: (node) => found.addLast(file, node),
    escape: (node) => found.refuseAt(file, node, problem, "Read the outputs that are needed there by their names."),
  };
}

/** A shape for each instance of a block that may have `count` or `for_each`. */
export function repeated(block: Declaration, shape: Shape | undefined): Shape | undefined {
  if (block.argument("count")) return collectionShape("list", shape);
  return block.argument("for_each") ? collectionShape("map", shape) : shape;
}

/** Follows the outputs of another module through one module's blocks and locals. */
export class ModuleReader {
  private readonly shapes = new Map<string, Shape | undefined>();
  private readonly visited = new Set<Declaration>();

  constructor(
    private readonly module: Module,
    private readonly name: string,
    /** The shape of a block that brings the outputs into the module, such as a call. */
    private readonly sourceShape: (block: Declaration) => Shape | undefined,
    private readonly listenerFor: (file: HclFile) => ShapeListener,
  ) {}

  readerOf(file: HclFile): ShapeReader {
    return new ShapeReader(this.name, this.listenerFor(file), (address) => this.shapeAt(address));
  }

  /** The shape of a local, an output or a source. */
  shapeAt(address: string): Shape | undefined {
    if (this.shapes.has(address)) return this.shapes.get(address);
    // Ends a cycle of locals, which the engine reports.
    this.shapes.set(address, undefined);
    const declaration = this.module.declaration(address);
    const shape = declaration && this.findShape(declaration);
    this.shapes.set(address, shape);
    return shape;
  }

  private findShape(declaration: Declaration): Shape | undefined {
    if (!declaration.local && declaration.kind !== "output") return this.sourceShape(declaration);
    const values = [declaration.value, declaration.twin?.value].filter((value) => value !== undefined);
    const shapes = values.map(({ file, node }) => this.readerOf(file).shapeOf(node, NO_BINDINGS));
    return values[0] && this.readerOf(values[0].file).either(shapes, values[0].node);
  }

  /** Reads all that refers to a source, directly or through locals. Gives the outputs that pass its outputs on whole. */
  follow(source: string): Declaration[] {
    const passing: Declaration[] = [];
    const addresses = new Set([source]);
    for (const address of addresses) {
      for (const { holder, file } of referencesTo(this.module, address)) {
        if (isTestFile(file.path) || this.visited.has(holder)) continue;
        this.visited.add(holder);
        this.read(holder);
        if (!(holder.local ?? holder.kind === "output") || !holdsOutputs(this.shapeAt(holder.address))) continue;
        if (holder.local) addresses.add(holder.address);
        else passing.push(holder);
      }
    }
    return passing;
  }

  private read(holder: Declaration): void {
    const reader = this.readerOf(holder.file);
    if (holder.local) return void reader.shapeOf(holder.local.value, NO_BINDINGS);
    const definitions = this.module.definitionsOf(holder.address);
    const forEach = definitions.length > 1 ? this.module.owner(holder).argument("for_each") : undefined;
    // The `each.value` of one definition can come from the `for_each` of another.
    if (forEach) this.readerOf(forEach.file).consume([forEach.node], NO_BINDINGS);
    reader.readBlock(holder.block, NO_BINDINGS, (name) => holder.kind === "output" && name === "value");
  }
}
