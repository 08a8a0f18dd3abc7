import { BOOL, isConcrete, NUMBER, sameType, STRING, type Type, withoutOptional } from "../../evaluate/typing.ts";
import type { Call, Conditional, Expression, GetAttribute, Index, ObjectExpression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import { type Declaration, isRepeated } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressAt } from "../../terraform/config/references.ts";
import { typeConstraintOf } from "../../terraform/instances/variables.ts";
import { typeText } from "./text.ts";

/** The type that an expression has in every deployment. */
interface StaticType {
  type: Type;
  /** `false` where a `list` may really be a tuple, or a `map` an object. */
  isExact: boolean;
}

const MAX_CHAIN = 30;
const STRINGS: Type = { kind: "list", element: STRING };

const RESULTS = new Map<string, Type>(
  (
    [
      [
        STRING,
        "tostring format join lower upper title trim trimspace trimprefix trimsuffix replace substr chomp indent " +
          "jsonencode yamlencode base64encode base64decode md5 sha1 sha256 file filebase64 filemd5 filesha256 " +
          "filebase64sha256 basename dirname abspath cidrsubnet cidrhost cidrnetmask formatdate urlencode",
      ],
      [NUMBER, "tonumber length max min abs ceil floor pow parseint index sum"],
      [BOOL, "tobool can contains alltrue anytrue startswith endswith strcontains fileexists"],
      [STRINGS, "split compact sort formatlist cidrsubnets"],
    ] as const
  ).flatMap(([type, names]) => names.split(" ").map((name) => [name, type] as const)),
);

/** Providers whose arguments have fixed types, and whose `id`, `arn` and `name` are strings. */
export function hasPlainSchema({ type = "" }: Declaration): boolean {
  return /^(aws|google|azurerm|azuread|random|null|tls|local|time|archive)_/.test(type);
}

export function isStringAttribute(block: Declaration, name: string): boolean {
  if (block.type === "terraform_data") return name === "id";
  if (block.type === "aws_identitystore_user" && name === "name") return false;
  return hasPlainSchema(block) && /^(id|arn|name|account_id|json)$/.test(name);
}

function exactly(type: Type | undefined): StaticType | undefined {
  return type && isConcrete(type) ? { type: withoutOptional(type), isExact: true } : undefined;
}

/** Whether a conversion would change no more than tuples to lists and objects to maps. */
export function fits(type: Type, wanted: Type): boolean {
  if (wanted.kind === "any" || sameType(type, wanted)) return true;
  if (wanted.kind === "list" || wanted.kind === "map") {
    const items = itemTypes(type, wanted.kind);
    return isConcrete(wanted) && items !== undefined && items.every((item) => fits(item, wanted.element));
  }
  if (wanted.kind !== "object" || type.kind !== "object" || type.attributes.size !== wanted.attributes.size)
    return false;
  return [...wanted.attributes].every(
    ([name, one]) => type.attributes.has(name) && fits(type.attributes.get(name)!, one),
  );
}

function itemTypes(type: Type, kind: "list" | "map"): readonly Type[] | undefined {
  if (type.kind === kind) return [type.element];
  if (kind === "list") return type.kind === "tuple" ? type.items : undefined;
  return type.kind === "object" ? [...type.attributes.values()] : undefined;
}

/** Nothing where the type depends on a provider's schema, on the values, or on more than is worked out here. */
export function staticType(module: Module, expression: Expression): StaticType | undefined {
  return new Inference(module, 0).of(expression);
}

const typesByDeclaration = new WeakMap<Declaration, StaticType | undefined>();

/** The type of a variable, a local or an output. */
export function staticTypeOf(declaration: Declaration, depth = 0): StaticType | undefined {
  if (declaration.isAmbiguous || depth > MAX_CHAIN) return undefined;
  if (declaration.kind === "variable" || (declaration.kind === "output" && declaration.argument("type")))
    return exactly(typeConstraintOf(declaration));
  if (!typesByDeclaration.has(declaration)) {
    const node = declaration.type || declaration.kind === "module" ? undefined : declaration.value?.node;
    typesByDeclaration.set(declaration, undefined);
    typesByDeclaration.set(declaration, node && new Inference(declaration.module, depth + 1).of(node));
  }
  return typesByDeclaration.get(declaration);
}

/** The type of one instance's attribute or output. */
export function attributeType(block: Declaration, name: string, depth = 0): StaticType | undefined {
  if (block.kind !== "module") return isStringAttribute(block, name) ? exactly(STRING) : undefined;
  const output = block.module.project.calls.calleeOf(block)?.declaration(`output.${name}`);
  return output && staticTypeOf(output, depth);
}

class Inference {
  constructor(
    private readonly module: Module,
    private readonly depth: number,
  ) {}

  of(expression: Expression): StaticType | undefined {
    const node = unwrap(expression);
    switch (node.kind) {
      case "literal":
        return node.value === null
          ? undefined
          : exactly({ kind: typeof node.value === "boolean" ? "bool" : typeof node.value } as Type);
      case "template":
        return exactly(STRING);
      case "unary":
      case "binary":
        return exactly(/^[-+*/%]$/.test(node.operator) ? NUMBER : BOOL);
      case "conditional":
        return this.conditional(node);
      case "tuple":
        return this.structure(node.items, (items) => ({ kind: "tuple", items }));
      case "object":
        return this.object(node);
      case "attribute":
        return this.attribute(node);
      case "index":
        return this.element(node);
      case "splat":
        return this.splat(node.source, node.each);
      case "call":
        return this.call(node);
      default:
        return undefined;
    }
  }

  private structure(parts: Expression[], build: (types: Type[]) => Type): StaticType | undefined {
    const types = parts.flatMap((part) => this.of(part) ?? []);
    if (types.length < parts.length) return undefined;
    return { type: build(types.map(({ type }) => type)), isExact: types.every(({ isExact }) => isExact) };
  }

  private object({ entries }: ObjectExpression): StaticType | undefined {
    const names = entries.flatMap(({ key }) => (key.kind === "literal" ? String(key.value) : []));
    if (names.length < entries.length) return undefined;
    return this.structure(
      entries.map(({ value }) => value),
      (types) => ({ kind: "object", attributes: new Map(types.map((type, at) => [names[at]!, type])) }),
    );
  }

  private conditional({ whenTrue, whenFalse }: Conditional): StaticType | undefined {
    return this.common([whenTrue, whenFalse]) ?? this.joined([whenTrue, whenFalse], "list");
  }

  /** The one type that some expressions all have. */
  private common(choices: Expression[]): StaticType | undefined {
    const types = choices.map((choice) => this.of(choice));
    const [first] = types;
    if (!first || !types.every((one) => one && sameType(one.type, first.type))) return undefined;
    return { type: first.type, isExact: types.every((one) => one?.isExact) };
  }

  /** What `concat` or `merge` makes of collections of strings. */
  private joined(parts: Expression[], kind: "list" | "map"): StaticType | undefined {
    const type: Type = { kind, element: STRING };
    const types = parts.map((part) => this.of(part));
    return types.every((one) => one && fits(one.type, type)) ? { type, isExact: false } : undefined;
  }

  private blockAt(node: Expression): Declaration | undefined {
    const address = addressAt(node);
    const block = address === undefined ? undefined : this.module.declaration(address);
    return block?.type || block?.kind === "module" ? block : undefined;
  }

  private attribute(node: GetAttribute): StaticType | undefined {
    const { source, name } = node;
    const address = addressAt(node) ?? "";
    if (/^(path\.|terraform\.workspace$|each\.key$)/.test(address)) return exactly(STRING);
    if (address === "count.index") return exactly(NUMBER);
    const declaration = address ? this.module.declaration(address) : undefined;
    if (declaration) return staticTypeOf(declaration, this.depth);
    const block = this.blockAt(source.kind === "index" ? source.source : source);
    if (block)
      return isRepeated(block) === (source.kind === "index") ? attributeType(block, name, this.depth) : undefined;
    const outer = this.of(source);
    const type = outer?.type.kind === "object" ? outer.type.attributes.get(name) : undefined;
    return outer && type && { ...outer, type };
  }

  private element({ source }: Index): StaticType | undefined {
    const outer = this.of(source);
    return outer && "element" in outer.type ? { ...outer, type: outer.type.element } : undefined;
  }

  private splat(source: Expression, each: Expression): StaticType | undefined {
    const block = this.blockAt(source);
    if (!block?.argument("count") || each.kind !== "attribute" || each.source.kind !== "splat-item") return undefined;
    const item = attributeType(block, each.name, this.depth);
    return item && { type: { kind: "list", element: item.type }, isExact: false };
  }

  private call({ name, args, expand }: Call): StaticType | undefined {
    if (RESULTS.has(name)) return exactly(RESULTS.get(name));
    if (expand) return undefined;
    if (["try", "coalesce", "sensitive", "nonsensitive"].includes(name)) return this.common(args);
    if (name === "concat" || name === "merge") return this.joined(args, name === "merge" ? "map" : "list");
    const kind = /^to(list|set|map)$/.exec(name)?.[1] as "list" | "set" | "map" | undefined;
    const given = kind && args[0] && this.of(args[0])?.type;
    if (!kind || !given) return undefined;
    // An empty tuple gives a collection of no particular type.
    const isFilled = args.every((argument) => this.of(argument)?.isExact) && !/\(\[\]\)|\{ +\}/.test(typeText(given));
    const isOfStrings = fits(given, { kind: kind === "map" ? "map" : "list", element: STRING });
    return isOfStrings ? { type: { kind, element: STRING }, isExact: isFilled } : undefined;
  }
}
