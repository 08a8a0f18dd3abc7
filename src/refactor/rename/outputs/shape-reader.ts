import { attributeOf, literalOf } from "../../../hcl/access.ts";
import type { Block, Call, Expression, For, ObjectExpression, Range, TemplateFor } from "../../../hcl/syntax.ts";
import { children, unwrap } from "../../../hcl/walk.ts";
import { addressAt, iteratorOf } from "../../../terraform/config/references.ts";
import { addressArgumentsOf } from "../../../terraform/config/written-addresses.ts";
import { collectionShape, EMPTY, holdsOutputs, isSameShape, objectOf, type Shape } from "./shape.ts";

/** The names that loops, iterators and `each` bind. */
type BoundShapes = ReadonlyMap<string, Shape | undefined>;

/** What a `ShapeReader` tells about the code of one file. */
export interface ShapeListener {
  /** The output is read: `node` is `x.id`, or the key in `x["id"]`. `isOptional` if its absence would be no error. */
  read(node: Expression, isOptional: boolean): void;
  /** The outputs go where their names cannot be followed, or would change a value. */
  escape(at: Range): void;
}

/** These give one of their arguments, some of its items, or the items of all of them. */
const SAME_SHAPE = new Set(
  "try coalesce coalescelist concat merge sensitive nonsensitive tolist reverse distinct".split(" "),
);

/** Arguments whose values are only looked at for what they refer to. */
const DEPENDENCIES = new Set(["depends_on", "expect_failures", "replace_triggered_by"]);

/** The keys in an address such as `module.a[each.key].aws_vpc.b[0]`. */
function keysIn(address: Expression): Expression[] {
  return address.kind === "index" ? [...keysIn(address.source), address.key] : children(address).flatMap(keysIn);
}

/** Follows the outputs of a module through expressions, to each place where one of them is read by name. */
export class ShapeReader {
  private optionalDepth = 0;

  constructor(
    private readonly name: string,
    private readonly listener: ShapeListener,
    private readonly shapeAt: (address: string) => Shape | undefined,
  ) {}

  /** Reads a block. `kept` names the arguments whose shape is followed elsewhere, such as an output's `value`. */
  readBlock(block: Block, outer: BoundShapes, kept: (name: string) => boolean = () => false): void {
    const forEach = attributeOf(block, "for_each")?.value;
    const item = forEach && objectOf([["value", this.itemOf(this.shapeOf(forEach, outer), forEach)]]);
    const iterator = block.type === "dynamic" ? iteratorOf(block) : "each";
    const bindings = forEach && iterator ? new Map(outer).set(iterator, item) : outer;
    for (const { name, value } of block.attributes) {
      if (value === forEach) continue;
      if (addressArgumentsOf(block.type).includes(name)) this.consume(keysIn(value), bindings);
      else if (kept(name)) this.shapeOf(value, bindings);
      else if (DEPENDENCIES.has(name)) for (const entry of children(value)) this.shapeOf(entry, bindings);
      else this.consume([value], bindings);
    }
    for (const nested of block.blocks) this.readBlock(nested, bindings);
  }

  /** Reads expressions whose whole values are used. */
  consume(nodes: readonly (Expression | undefined)[], bindings: BoundShapes): undefined {
    for (const node of nodes) if (node && holdsOutputs(this.shapeOf(node, bindings))) this.listener.escape(node);
    return undefined;
  }

  shapeOf(expression: Expression, bindings: BoundShapes): Shape | undefined {
    const node = unwrap(expression);
    const all = (nodes: readonly Expression[]): (Shape | undefined)[] =>
      nodes.map((child) => this.shapeOf(child, bindings));
    switch (node.kind) {
      case "literal":
        return node.value === null ? EMPTY : undefined;
      case "variable":
        return bindings.get(node.name);
      case "splat-item":
        return bindings.get("*");
      case "attribute": {
        const address = addressAt(node, new Set(bindings.keys()));
        if (address) return this.shapeAt(address);
        return this.field(this.shapeOf(node.source, bindings), node.name, node);
      }
      case "index":
        return this.element(this.shapeOf(node.source, bindings), node.key, bindings);
      case "splat": {
        const source = this.shapeOf(node.source, bindings);
        const item = source?.kind === "list" ? source.item : source;
        return collectionShape("list", this.shapeOf(node.each, new Map(bindings).set("*", item)));
      }
      case "tuple":
        return node.items.length === 0 ? EMPTY : collectionShape("list", this.either(all(node.items), node));
      case "object":
        return this.object(node, bindings);
      case "conditional":
        this.consume([node.condition], bindings);
        return this.either(all([node.whenTrue, node.whenFalse]), node);
      case "binary":
        // Comparing with null, or with the like, gives the same whatever the outputs are called.
        this.either(all([node.left, node.right]), node);
        return undefined;
      case "for":
      case "template-for":
        return this.loop(node, bindings);
      case "call":
        return this.call(node, bindings);
      default:
        return this.consume(children(node), bindings);
    }
  }

  /** The shape of a value that is one of several. If only some hold the outputs, no one name would read them all. */
  either(shapes: readonly (Shape | undefined)[], node: Expression): Shape | undefined {
    const filled = shapes.filter((shape) => shape?.kind !== "empty");
    if (filled.every((shape) => isSameShape(shape, filled[0]))) return filled.length > 0 ? filled[0] : EMPTY;
    this.listener.escape(node);
    return undefined;
  }

  private itemOf(shape: Shape | undefined, node: Expression): Shape | undefined {
    if (shape?.kind === "object") return this.either([...shape.fields.values()], node);
    // A loop over the outputs themselves sees their names, and goes in their order.
    if (shape?.kind === "outputs") this.listener.escape(node);
    return shape && "item" in shape ? shape.item : undefined;
  }

  private field(shape: Shape | undefined, name: string, node: Expression): Shape | undefined {
    if (shape?.kind === "object") return shape.fields.get(name);
    if (shape?.kind === "outputs" && name === this.name) this.listener.read(node, this.optionalDepth > 0);
    return shape && "item" in shape ? shape.item : undefined;
  }

  private element(shape: Shape | undefined, key: Expression, bindings: BoundShapes): Shape | undefined {
    this.consume([key], bindings);
    const name = literalOf(key);
    return name === undefined ? this.itemOf(shape, key) : this.field(shape, String(name), unwrap(key));
  }

  private object(node: ObjectExpression, bindings: BoundShapes): Shape | undefined {
    if (node.entries.length === 0) return EMPTY;
    const keys = node.entries.map(({ key }) => this.consume([key], bindings) ?? literalOf(key));
    const values = node.entries.map(({ value }) => this.shapeOf(value, bindings));
    if (keys.includes(undefined)) return collectionShape("map", this.either(values, node));
    return objectOf(values.map((value, at) => [String(keys[at]), value]));
  }

  private loop(node: For | TemplateFor, outer: BoundShapes): Shape | undefined {
    const item = this.itemOf(this.shapeOf(node.collection, outer), node.collection);
    const bindings = new Map(outer).set(node.keyName ?? node.valueName, undefined).set(node.valueName, item);
    if (node.kind === "template-for") return this.consume(node.parts, bindings);
    this.consume([node.key, node.condition], bindings);
    const value = this.shapeOf(node.value, bindings);
    return collectionShape(node.key ? "map" : "list", node.grouped ? collectionShape("list", value) : value);
  }

  private optionally<T>(isOptional: boolean, read: () => T): T {
    this.optionalDepth += Number(isOptional);
    const result = read();
    this.optionalDepth -= Number(isOptional);
    return result;
  }

  private call(node: Call, bindings: BoundShapes): Shape | undefined {
    const { name, args } = node;
    const shapes = this.optionally(name === "try" || name === "can", () =>
      args.map((argument) => this.shapeOf(argument, bindings)),
    );
    if (node.expand) shapes.push(this.itemOf(shapes.pop(), node));
    if (!shapes.some(holdsOutputs) || name === "can" || name === "length") return undefined;
    // Merged objects overwrite each other by name, so only maps keep their shape.
    const asMap = (shape: Shape | undefined): Shape | undefined =>
      shape?.kind === "object" ? collectionShape("map", this.itemOf(shape, node)) : shape;
    if (SAME_SHAPE.has(name)) return this.either(name === "merge" ? shapes.map(asMap) : shapes, node);
    if (name === "lookup" && args[1]) {
      const value = this.optionally(true, () => this.element(shapes[0], args[1]!, bindings));
      return this.either([value, ...shapes.slice(2)], node);
    }
    return this.collectionCall(node, shapes);
  }

  private collectionCall(node: Call, [first, second]: readonly (Shape | undefined)[]): Shape | undefined {
    switch (node.name) {
      case "keys":
        if (first?.kind === "outputs") break;
        return undefined;
      case "one":
      case "element":
        return this.itemOf(first, node);
      case "values":
      case "slice":
        return collectionShape("list", this.itemOf(first, node));
      case "tomap":
        return collectionShape("map", this.itemOf(first, node));
      case "zipmap":
        return collectionShape("map", this.itemOf(second, node));
      case "flatten": {
        let item = first;
        while (item?.kind === "list") item = item.item;
        return collectionShape("list", item);
      }
    }
    this.listener.escape(node);
    return undefined;
  }
}
