/** A counted block, and the steps from one of its instances to two values. */
export interface Target {
  address: string;
  /** Unknown until apply, except in a data block. */
  id: string;
  label: string;
  /** What its leader, or the block itself, counts over. */
  list: string;
}

type Reference = (target: Target) => string;

/** These fail on a block with no instances. */
export const STRICT_REFERENCES = {
  first: ({ address, label }) => `${address}[0]${label}`,
  "first whole": ({ address }) => `${address}[0]`,
  "legacy index": ({ address, id }) => `${address}.0${id}`,
  "quoted index": ({ address, label }) => `${address}["0"]${label}`,
  last: ({ address, label }) => `${address}[length(${address}) - 1]${label}`,
  "element of a splat": ({ address, label }) => `element(${address}[*]${label}, 0)`,
  "element that wraps": ({ address, label }) => `element(${address}.*${label}, 5)`,
  "element of the block": ({ address, id }) => `element(${address}, 1)${id}`,
  "index after a legacy splat": ({ address, id }) => `${address}.*${id}[0]`,
  "index after a splat": ({ address, label }) => `(${address}[*]${label})[0]`,
  "element over several lines": ({ address, label }) => `element(\n  ${address}[*]${label}, # note: any\n  0,\n)`,
  template: ({ address, label }) => `"first: \${${address}[0]${label}}"`,
} satisfies Record<string, Reference>;

export const REFERENCES = {
  splat: ({ address, label }) => `${address}[*]${label}`,
  ids: ({ address, id }) => `${address}[*]${id}`,
  "legacy splat": ({ address, label }) => `${address}.*${label}`,
  "bare splat": ({ address }) => `${address}[*]`,
  whole: ({ address }) => address,
  length: ({ address }) => `length(${address})`,
  "length of a splat": ({ address, id }) => `length(${address}[*]${id}) > 0`,
  loop: ({ address, label }) => `[for one in ${address} : one${label}]`,
  "loop with positions": ({ address, label }) => `{ for i, one in ${address} : i => one${label} }`,
  "loop with likely names": ({ address, label }) =>
    `[for key, name in ["x"] : [for disk in [key] : [name, disk, ${address}[*]${label}]]]`,
  range: ({ address, label }) => `[for i in range(length(${address})) : ${address}[i]${label}]`,
  "try of the second": ({ address, label }) => `try(${address}[1]${label}, null)`,
  "try of a missing index": ({ address, label }) => `try(${address}[7]${label}, "none")`,
  can: ({ address, label }) => `can(${address}[2]${label})`,
  conditional: ({ address, id }) => `length(${address}) > 0 ? ${address}[0]${id} : null`,
  padded: ({ address, id }) => `element(concat(${address}.*${id}, [""]), 0)`,
  one: ({ address, label }) => `one(slice(${address}[*]${label}, 0, min(1, length(${address}))))`,
  join: ({ address, label }) => `join(",", ${address}[*]${label})`,
  zipmap: ({ address, id }) => `zipmap(range(length(${address})), ${address}[*]${id})`,
  flatten: ({ address, label }) => `flatten([${address}[*]${label}, ["end"]])`,
  directive: ({ address, label }) => `"%{for one in ${address}}\${one${label}};%{endfor}"`,
  heredoc: ({ address, label }) => `<<-EOT\n  all: \${join(" ", ${address}.*${label})}\nEOT`,
  "several lines": ({ address, label }) => `concat(\n  ${address}[*]${label}, # note: in order\n  ["end"],\n)`,
  "loop over several lines": ({ address, label }) => `[\n  # note: each\n  for one in ${address} : one${label}\n]`,
  "loop over the list": ({ address, label, list }) =>
    `${list} == null ? null : [for i, x in ${list} : try(${address}[i]${label}, null)]`,
  "loop by name": ({ address, id, label }) => `{ for one in ${address} : one${label} => one${id}... }`,
  "loop with a filter": ({ address, label }) => `[for one in ${address} : one${label} if one${label} != "web"]`,
  "conditional list": ({ address, label }) => `length(${address}) > 1 ? ${address}[*]${label} : []`,
  "loop over a splat": ({ address, label }) => `[for i, name in ${address}[*]${label} : [name, ${address}[i]${label}]]`,
  "splat of a copy": ({ address, label }) => `reverse(${address})[*]${label}`,
  ...STRICT_REFERENCES,
} satisfies Record<string, Reference>;

/** How a follower takes a value from the instance at its own position. */
export const PAIRINGS = {
  index: (address, steps) => `${address}[count.index]${steps}`,
  element: (address, steps) => `element(${address}[*]${steps}, count.index)`,
  legacy: (address, steps) => `"\${element(${address}.*${steps}, count.index)}"`,
  "legacy index": (address, steps) => `${address}.*${steps}[count.index]`,
  instance: (address, steps) => `element(${address}, count.index)${steps}`,
  loop: (address, steps) => `[for one in ${address} : one${steps}][count.index]`,
  commented: (address, steps) => `element(${address}[*]${steps}, /* note: its own */ count.index)`,
  try: (address, steps) => `try(${address}[count.index]${steps}, null)`,
} satisfies Record<string, (address: string, steps: string) => string>;

/** How a follower reads its leader's other instances. */
export const OTHER_INSTANCES = {
  first: ({ address, id }) => `${address}[0]${id}`,
  all: ({ address, label }) => `${address}[*]${label}`,
  size: ({ address }) => `length(${address})`,
  next: ({ address, id }) => `element(${address}[*]${id}, count.index + 1)`,
  opposite: ({ address, label }) => `${address}[length(${address}) - 1 - count.index]${label}`,
  half: ({ address, id }) => `${address}[floor(count.index / 2)]${id}`,
  "own or first": ({ address, id }) => `element(${address}.*${id}, length(${address}) > 2 ? 0 : count.index)`,
  padded: ({ address, id }) => `element(concat(${address}[*]${id}, [""]), count.index)`,
  peers: ({ address, label }) => `[for i, one in ${address} : one${label} if i != count.index]`,
} satisfies Record<string, Reference>;
