/** One item of a list. Each kind of list shows some of its fields. */
export interface Row {
  name: string;
  port: number;
  size: number;
}

const PLAIN = ["web", "api", "mail", "db", "cache", "audit", "queue", "Web"];
const AWKWARD = [
  ...['say "hi"', "${var.x}", "%{ if }", "$${a}", "back\\slash", "two\nlines", "tab\there", " padded ", "a.b[0]"],
  ...["a/b", "a-b", "# hash", "0", "1", "10", "", "null", "__proto__", "größe", "日本", "～", "😀", "cafe\u0301"],
];
const PORTS = [443, 80, 8080, 22, 1, 0, 10, 9, -1, 1.5, 1e21];

export const ROWS: Row[] = [...PLAIN, ...AWKWARD].map((name, index) => ({
  name,
  port: PORTS[index] ?? 9000 - index * 7,
  size: 10 * ((index % 3) + 1),
}));
export const PLAIN_ROWS = ROWS.slice(0, PLAIN.length);

/** As Terraform orders the keys of a map. */
export function byName(a: Row, b: Row) {
  return Buffer.compare(Buffer.from(a.name.normalize()), Buffer.from(b.name.normalize()));
}

export interface Kind {
  /** What the list is called. */
  noun: string;
  type: string;
  item(row: Row): unknown;
  isMap?: boolean;
  /** Its items are objects, with a `name` unless it is a map, and a `size`. */
  hasFields?: boolean;
}

/** Values that a conditional or `tolist` would convert to one type, or fail to. */
function mixed({ size, port }: Row) {
  return { size: size === 10 ? "small" : size, ...(port % 2 === 0 && { tags: size === 20 ? ["a"] : { b: true } }) };
}

export const KINDS = {
  strings: { noun: "names", type: "list(string)", item: ({ name }) => name },
  "untyped strings": { noun: "users", type: "any", item: ({ name }) => name },
  numbers: { noun: "ports", type: "list(number)", item: ({ port }) => port },
  "strings and numbers": {
    noun: "ids",
    type: "any",
    item: ({ name, port, size }) => (size === 10 ? port + 2e4 : name),
  },
  objects: {
    noun: "disks",
    type: 'list(object({ name = string, size = number, tier = optional(string, "hot") }))',
    item: ({ name, size }) => ({ name, size }),
    hasFields: true,
  },
  "maps in a list": {
    noun: "rules",
    type: "list(map(string))",
    item: ({ name, size }) => ({ name, size }),
    hasFields: true,
  },
  "mixed objects": {
    noun: "services",
    type: "any",
    item: (row) => ({ name: row.name, ...mixed(row) }),
    hasFields: true,
  },
  map: { noun: "quotas", type: "map(number)", item: ({ size }) => size, isMap: true },
  "map of objects": {
    noun: "volumes",
    type: "map(object({ size = number }))",
    item: ({ size }) => ({ size }),
    isMap: true,
    hasFields: true,
  },
  "mixed map": { noun: "apps", type: "any", item: mixed, isMap: true, hasFields: true },
} satisfies Record<string, Kind>;

export function collection({ item, isMap }: Kind, rows: Row[]) {
  return isMap ? Object.fromEntries(rows.map((row) => [row.name, item(row)])) : rows.map(item);
}
