import type { Kind } from "./items.ts";

/** The expressions that give a module its inputs. */
export interface Scope {
  list: string;
  /** A parallel list. */
  sizes: string;
  enabled: string;
  /** How many of the items to build. */
  wanted: string;
}

function withField(list: string, { isMap, hasFields }: Kind, field: string) {
  if (!hasFields) return list;
  const item = `merge(x, { ${field} })`;
  return isMap ? `{ for k, x in ${list} : k => ${item} }` : `[for x in ${list} : ${item}]`;
}

/** In each table the first form is the plainest, and is what a failing configuration shrinks to. */
export const DERIVATIONS = {
  none: undefined,
  alias: (list) => list,
  loop: (list, { isMap }) => (isMap ? `{ for k, v in ${list} : k => v }` : `[for x in ${list} : x if x != null]`),
  joined: (list, { isMap }) => (isMap ? `merge(${list}, {})` : `concat(${list}, [])`),
  reversed: (list, { isMap }) => (isMap ? list : `reverse(${list})`),
  sorted: (list, { type }) => (type === "list(string)" ? `sort(${list})` : list),
  "through a set": (list, { type }) => (type === "list(string)" ? `tolist(toset(${list}))` : list),
  distinct: (list, { type }) => (type.startsWith("list") ? `distinct(${list})` : list),
  flattened: (list, { isMap }) => (isMap ? `zipmap(keys(${list}), values(${list}))` : `flatten([${list}])`),
  switched: (list, { type, isMap }, enabled) =>
    type === "any" ? list : `${enabled} ? ${list} : ${isMap ? "{}" : "[]"}`,
  "with a secret": (list, kind) => withField(list, kind, "token = var.passwords[0]"),
  "with an ID": (list, kind) => withField(list, kind, "network = terraform_data.network.id"),
} satisfies Record<string, ((list: string, kind: Kind, enabled: string) => string) | undefined>;

export const SIZES = {
  length: ({ list }) => `length(${list})`,
  parts: ({ list }, { isMap, hasFields }) =>
    isMap ? `length(keys(${list}))` : hasFields ? `length(${list}[*].name)` : `length([for x in ${list} : x])`,
  parallel: ({ sizes }) => `length(${sizes})`,
  max: ({ list, sizes }) => `max(length(${list}), length(${sizes}))`,
  number: ({ wanted }) => wanted,
  min: ({ list, wanted }) => `min(${wanted}, length(${list}))`,
} satisfies Record<string, (scope: Scope, kind: Kind) => string>;

type CountCondition = (size: string, scope: Scope) => string;

/** With these, a list that is switched off is null. */
export const NULL_CONDITIONS = {
  "not null": (size, { list }) => `${list} != null ? ${size} : 0`,
  "is null": (size, { list }) => `${list} == null ? 0 : ${size}`,
  "flag over null": (size, { enabled }) => `${enabled} ? ${size} : 0`,
  "nested over null": (size, { list }) => `${list} != null ? (length(${list}) > 0 ? ${size} : 0) : 0`,
  try: (size) => `try(${size}, 0)`,
} satisfies Record<string, CountCondition>;

export const CONDITIONS = {
  none: (size) => size,
  flag: (size, { enabled }) => `${enabled} ? ${size} : 0`,
  negated: (size, { enabled }) => `!${enabled} ? 0 : ${size}`,
  compared: (size, { enabled }) => `${enabled} == false ? 0 : ${size}`,
  and: (size, { enabled, list }) => `${enabled} && length(${list}) > 0 ? ${size} : 0`,
  or: (size, { enabled, list }) => `!${enabled} || length(${list}) == 0 ? 0 : ${size}`,
  nested: (size, { enabled, list }) => `${enabled} ? (length(${list}) == 0 ? 0 : ${size}) : 0`,
  chained: (size, { enabled, list }) => `!${enabled} ? 0 : length(${list}) > 0 ? ${size} : 0`,
  multiplied: (size, { enabled }) => `(${enabled} ? 1 : 0) * ${size}`,
  "multiplied after": (size, { enabled }) => `${size} * (${enabled} ? 1 : 0)`,
  ...NULL_CONDITIONS,
} satisfies Record<string, CountCondition>;

/** Ways to take the item at `count.index`. */
export const LOOKUPS = {
  index: (list) => `${list}[count.index]`,
  element: (list) => `element(${list}, count.index)`,
  parenthesised: (list) => `(${list})[(count.index)]`,
  interpolated: (list) => `"\${element("\${${list}}", "\${count.index}")}"`,
  commented: (list) => `element(${list}, /* note: this one */ count.index)`,
  "several lines": (list) => `element(\n  ${list}, # note: all of them\n  count.index,\n)`,
  modulo: (list) => `element(${list}, count.index % length(${list}))`,
} satisfies Record<string, (list: string) => string>;

export const FIELDS = {
  dot: (item, field) => `${item}.${field}`,
  bracket: (item, field) => `${item}["${field}"]`,
  lookup: (item, field) => `lookup(${item}, "${field}", null)`,
  try: (item, field) => `try(${item}.${field}, null)`,
} satisfies Record<string, (item: string, field: string) => string>;

/** How an item's name gets into its instance, which decides whether state shows the key. */
export const NAMINGS = {
  verbatim: (name) => name,
  prefixed: (name) => `"app-\${${name}}"`,
  formatted: (name) => `format("%s.internal", ${name})`,
} satisfies Record<string, (name: string) => string>;

/** Expressions for the item at `count.index`. */
export interface Item extends Scope {
  name: string;
  whole: string;
  setting: string;
  /** The items, or a map's keys. */
  sequence: string;
}

/** Values that stay the same when another item is removed. */
export const ITEM_USES = {
  setting: ({ setting }) => setting,
  whole: ({ whole }) => whole,
  parallel: ({ sizes }) => `${sizes}[count.index]`,
  "parallel element": ({ sizes }) => `element(${sizes}, count.index)`,
  encoded: ({ whole }) => `jsonencode(${whole})`,
  loop: ({ name }) => `[for zone in ["a", "b"] : "\${zone}-\${${name}}"]`,
  commented: ({ sizes }) => `element(${sizes}, /* note: the position */ count.index)`,
  "loop with likely names": ({ name }) =>
    `{ for key, name in { a = 1 } : key => [for index in [name] : [index, ${name}]] }`,
  "object key": ({ name }) => `{ (${name}) = true }`,
  heredoc: ({ name, setting }) => `<<-EOT\n  host \${${name}}\n  count.index $\${count.index} \${${setting}}\nEOT`,
  directive: ({ name }) => `"%{if ${name} != "web"}\${${name}}%{else}www%{endif}"`,
  conditional: ({ name, enabled }) => `${enabled} ? ${name} : null`,
} satisfies Record<string, (item: Item) => string>;

export const POSITION_USES = {
  number: () => "count.index",
  arithmetic: () => "100 - count.index * 2",
  negated: () => "-count.index",
  first: () => "count.index == 0",
  numbered: ({ name }) => `"\${${name}}-\${count.index + 1}"`,
  cidr: () => 'cidrsubnet("10.0.0.0/16", 8, count.index)',
  spread: () => 'element(["a", "b"], count.index)',
  "spread by remainder": () => '["a", "b", "c"][count.index % 3]',
  port: () => "8000 + count.index",
  padded: () => 'format("node-%02d", count.index + 1)',
  device: () => '["f", "g", "h", "i", "j", "k", "l", "m"][count.index]',
  offset: ({ list }) => `cidrsubnet("10.0.0.0/16", 8, count.index + length(${list}))`,
  neighbour: ({ sequence }) => `element(${sequence}, count.index + 1)`,
  earlier: ({ sequence }) => `slice(${sequence}, 0, count.index)`,
  filter: ({ sequence }) => `[for i, x in ${sequence} : x if i != count.index]`,
  "loop over positions": ({ sequence }) => `[for i in range(count.index + 1) : ${sequence}[i]]`,
  secret: () => "element(var.passwords, count.index)",
} satisfies Record<string, (item: Item) => string>;

export const USES = { ...ITEM_USES, ...POSITION_USES };
