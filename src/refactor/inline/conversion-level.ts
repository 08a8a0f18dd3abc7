import { ANY, isConcrete, isPrimitiveType, type Type } from "../../evaluate/typing.ts";
import { literalOf } from "../../hcl/access.ts";
import type { Attribute, Block, Call, Conditional, Expression } from "../../hcl/syntax.ts";
import { walk } from "../../hcl/walk.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { iteratorOf, type Reference, referencesTo } from "../../terraform/config/references.ts";
import { typeConstraintOf } from "../../terraform/instances/variables.ts";
import { hasPlainSchema } from "../boundary/static-type.ts";

/** How much of a variable's type conversion its readers can notice. */
export const ConversionLevel = {
  /** The value ends in a string or in a provider's argument, where `1` and `"1"` are the same. */
  text: 0,
  /** `1` differs from `"1"`, as in `jsonencode`, but a tuple is as good as a list and any null as good as another. */
  values: 1,
  /** The type itself shows, as in `==`, in an output or in `terraform_data`. */
  types: 2,
} as const;

type ValueUse = Pick<Reference, "node" | "parents" | "attribute" | "blocks" | "holder">;

/** What a value has been through on its way. */
interface Route {
  /** The lowest level that the expressions so far need. */
  floor: number;
  /** `a ? var.port : 80` is a string if the variable is a null string, and a number if it is a bare null. */
  isUnified: boolean;
}

const words = (text: string): Set<string> => new Set(text.split(" "));
const TAKES_TEXT = words(
  "join keys lower upper title replace split substr trim trimspace trimprefix trimsuffix cidrsubnet cidrhost " +
    "compact sort tostring startswith endswith strcontains regex regexall file base64encode md5 sha1 sha256",
);
const TAKES_VALUES = words("jsonencode yamlencode format formatlist can max min range tonumber tobool alltrue anytrue");
const HANDS_ON = words("merge element try values slice flatten reverse sensitive nonsensitive zipmap one");
const UNIFIES = words("lookup coalesce coalescelist concat distinct toset tolist tomap");

function attributesIn(
  block: Block,
  blocks: readonly Block[] = [],
): { attribute: Attribute; blocks: readonly Block[] }[] {
  return [
    ...block.attributes.map((attribute) => ({ attribute, blocks })),
    ...block.blocks.flatMap((nested) => attributesIn(nested, [...blocks, nested])),
  ];
}

/** Follows a variable's value to everything that reads it. */
class Flow {
  private readonly seen = new Map<Expression, Set<string>>();

  constructor(private readonly type: Type) {}

  ofAll(positions: readonly ValueUse[], route: Route): number {
    return positions.reduce(
      (most, one) => (most === ConversionLevel.types ? most : Math.max(most, this.of(one, route))),
      route.floor,
    );
  }

  private of(position: ValueUse, route: Route): number {
    const { node, parents } = position;
    const routes = this.seen.getOrInsert(node, new Set());
    const key = `${route.floor} ${route.isUnified}`;
    if (routes.has(key)) return route.floor;
    routes.add(key);
    const parent = parents.at(-1);
    if (!parent) return this.ofArgument(position, route);
    const step = this.through(parent, position, route);
    return typeof step === "number"
      ? step
      : this.of({ ...position, node: parent, parents: parents.slice(0, -1) }, step);
  }

  private values({ isUnified }: Route): number {
    return isUnified ? ConversionLevel.types : ConversionLevel.values;
  }

  /** The level that the expression around a value needs, or the route on which that hands the value on. */
  private through(parent: Expression, position: ValueUse, route: Route): number | Route {
    const { node } = position;
    switch (parent.kind) {
      case "template":
        return parent.passthrough ? route : route.floor;
      case "template-if":
      case "unary":
        return route.floor;
      case "binary":
        return this.ofOperand(parent.operator, parent.left === node ? parent.right : parent.left, route);
      case "conditional":
        return this.ofBranch(parent, node, route);
      case "index":
        return parent.key === node ? route.floor : route;
      case "for":
      case "template-for":
        return parent.collection === node ? this.ofName(parent.valueName, position.holder, route) : route;
      case "call":
        return this.ofCall(parent, route);
      default:
        return route;
    }
  }

  private ofOperand(operator: string, other: Expression, route: Route): number {
    if (!/^[=!]=$/.test(operator) || literalOf(other) === null) return route.floor;
    return literalOf(other) === undefined ? ConversionLevel.types : this.values(route);
  }

  private ofBranch({ condition }: Conditional, node: Expression, route: Route): number | Route {
    return condition === node ? route.floor : { ...route, isUnified: true };
  }

  private ofCall({ name }: Call, route: Route): number | Route {
    if (name === "length") return isPrimitiveType(this.type) ? this.values(route) : route.floor;
    // `lookup` converts its default to the type of a map's items, and leaves it alone for an object.
    if (name === "lookup" && this.type.kind === "map" && this.type.element.kind !== "string")
      return ConversionLevel.types;
    if (TAKES_TEXT.has(name)) return route.floor;
    if (TAKES_VALUES.has(name)) return this.values(route);
    if (HANDS_ON.has(name)) return route;
    if (!UNIFIES.has(name)) return ConversionLevel.types;
    // for_each takes no set of numbers, and a set's order depends on the type of its items.
    return { floor: /^(toset|distinct)$/.test(name) ? ConversionLevel.values : route.floor, isUnified: true };
  }

  /** Follows every use of a loop's variable in a block, whichever loop binds it. */
  private ofName(name: string | undefined, holder: Declaration, route: Route): number {
    const found: ValueUse[] = [];
    for (const where of holder.local ? [{ attribute: holder.local, blocks: [] }] : attributesIn(holder.block)) {
      walk(where.attribute.value, (node, parents) => {
        const parent = parents.at(-1);
        const isKey = parent?.kind === "attribute" && parent.name === "key" && name === "each";
        if (node.kind === "variable" && node.name === name && !isKey) found.push({ ...where, node, parents, holder });
      });
    }
    return this.ofAll(found, route);
  }

  private ofArgument({ holder, attribute: { name }, blocks }: ValueUse, route: Route): number {
    const inner = blocks.at(-1);
    if (holder.local) return this.ofAll(referencesTo(holder.module, holder.address), route);
    if (name === "for_each") return this.ofName(inner ? iteratorOf(inner) : "each", holder, route);
    if (/^(count|depends_on|condition|error_message)$/.test(name) || hasPlainSchema(holder)) return route.floor;
    const variable =
      holder.kind === "module" && holder.module.project.calls.calleeOf(holder)?.declaration(`var.${name}`);
    const type = variable && typeConstraintOf(variable);
    return type && isConcrete(type) ? route.floor : ConversionLevel.types;
  }
}

export function conversionLevelOf(variable: Declaration): number {
  const route = { floor: ConversionLevel.text, isUnified: false };
  return new Flow(typeConstraintOf(variable) ?? ANY).ofAll(referencesTo(variable.module, variable.address), route);
}
