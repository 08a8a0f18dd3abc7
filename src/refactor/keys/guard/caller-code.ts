import { isCall, isOperation } from "../../../hcl/access.ts";
import { joinCode } from "../../../hcl/expression-text.ts";
import { HclFile } from "../../../hcl/file.ts";
import type { Expression, Range } from "../../../hcl/syntax.ts";
import { children, NOTHING_BOUND, unwrap } from "../../../hcl/walk.ts";
import { Declaration, type Located } from "../../../terraform/config/declaration.ts";
import { addressAt, addressesIn } from "../../../terraform/config/references.ts";
import { isSecret } from "../../../terraform/instances/variables.ts";
import { projectionOf } from "../../count/lists.ts";
import { isCredential } from "../../name-meanings.ts";
import { looksSecret } from "../items/text-patterns.ts";
import type { MovedBlockKeys } from "./covered-keys.ts";
import { conversionOf, differsFromArgument } from "./type-conversion.ts";

/** Longer code is no use in a guard, and locals that read one another can make it grow without bound. */
const MAX_LENGTH = 4000;

interface Substitute {
  /** The code that stands for a reference. `false` keeps it as it is, and nothing says that there is no such code. */
  reference(address: string): string | false | undefined;
  /** The code for the length of a list that has no code itself. */
  length(list: Located): string | undefined;
}

function oneLine(file: HclFile, range: Range): string {
  const comments = file.comments(range);
  const kept = [range.start, ...comments.map(({ end }) => end)].map((start, at) =>
    file.slice({ start, end: comments[at]?.start ?? range.end }),
  );
  return kept.join(" ").replace(/\s+/g, " ");
}

/** `"postgres://app:s3cret@db"`, or `{ password = "s3cret" }`. A copy in the guard would be printed with the patch. */
function showsSecret({ file, node }: Located): boolean {
  if (node.kind !== "object") return node.kind === "literal" && looksSecret(String(node.value));
  return node.entries.some(({ key, value }) => isCredential(file.slice(key)) && addressesIn(value).length === 0);
}

/** An expression on one line, with its references replaced. */
function render({ file, node }: Located, substitute: Substitute, bound: ReadonlySet<string>): string | undefined {
  const address = addressAt(node, bound);
  const replacement = address !== undefined && substitute.reference(address);
  if (replacement !== false) return replacement;
  if (file.isJson || file.text.startsWith("<<", node.start)) return undefined;
  if (showsSecret({ file, node })) return undefined;
  if (node.kind === "literal") return file.slice(node);
  const inner = "valueName" in node ? new Set([...bound, node.valueName, node.keyName ?? node.valueName]) : bound;
  const below = children(node);
  const parts = below.map((child) =>
    render({ file, node: child }, substitute, "collection" in node && child === node.collection ? bound : inner),
  );
  if (parts.includes(undefined))
    return isCall(node, "length") && bound.size === 0 ? substitute.length({ file, node: node.args[0] }) : undefined;
  const code = joinParts({ file, node }, below, parts as string[]);
  return code.length > MAX_LENGTH ? undefined : code;
}

function joinParts({ file, node }: Located, below: readonly Expression[], parts: readonly string[]): string {
  if (node.kind === "tuple") return `[${parts.join(", ")}]`;
  // The size of `length(var.on ? list : [])` has only `list` below it, and the rest of its text is no part of it.
  if (node.kind === "call" && node.name === "length" && !file.slice(node).includes("..."))
    return `length(${parts.join()})`;
  if (node.kind === "object") {
    const entries = node.entries.map((_, at) => `${parts[2 * at]} = ${parts[2 * at + 1]}`);
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
  }
  const between = (start: number, end: number): string =>
    node.kind.startsWith("template")
      ? file.slice({ start, end })
      : oneLine(file, { start, end })
          .replace(/([[(]) /g, "$1")
          .replace(/,? ([\])])/g, "$1");
  const pieces = below.map((child, at) =>
    joinCode(between(below[at - 1]?.end ?? node.start, child.start), parts[at] ?? ""),
  );
  return pieces.join("") + between(below.at(-1)?.end ?? node.start, node.end);
}

/** The code that stands for `each.key`, `each.value` or `count.index` in the arguments of one call. */
export type RepetitionCode = Readonly<Record<string, string>>;

export interface CallChain extends Pick<MovedBlockKeys, "home" | "calls" | "isConverted"> {
  repetitions?: ReadonlyMap<Declaration, RepetitionCode>;
  /** The code in which the expression stands. */
  around?: string;
}

/**
 * An expression of a called module as the first caller in `calls` would write it: each variable gives way to its
 * argument, and each local to its value. Nothing if it reads what only the called module can.
 */
export function inCallerTerms(
  located: Located,
  chain: CallChain,
  open: readonly Declaration[] = [],
  repetition: RepetitionCode = {},
): string | undefined {
  const { home, calls, isConverted, repetitions } = chain;
  const call = calls.at(-1);
  const module = call ? home.project.calls.calleeOf(call) : home;
  const around = `${chain.around ?? ""} ${located.file.slice(located.node)}`;
  const inline = (value: Located | undefined, named: Declaration, from?: Declaration): string | undefined => {
    const outer = { ...chain, around, calls: from ? calls.slice(0, -1) : calls };
    const mayCopy = value && !spellsSecret(named, value) && !home.project.repository.isPrivateCode(value.file.path);
    return mayCopy && !open.includes(named)
      ? inCallerTerms(value, outer, [...open, named], from && repetitions?.get(from))
      : undefined;
  };

  const reference: Substitute["reference"] = (address) => {
    const named = module?.declaration(address);
    if (/^(each|count|self)\./.test(address)) return repetition[address];
    if (!call) return named && isConverted(named) ? undefined : false;
    if (named?.local) return inline(named.value, named);
    if (named?.kind !== "variable") return named || address === "path.module" ? undefined : false;
    const isReadByLocal = open.some(({ local }) => local);
    const argument = call.argument(named.name) ?? named.argument("default");
    if (!argument || differsFromArgument(named, around, isReadByLocal)) return undefined;
    const code = inline(argument, named, call);
    const conversion = conversionOf(named, call, argument, around);
    return code && conversion ? `${conversion}(${code})` : code;
  };
  // `length(aws_subnet.a[*].id)` is the subnet's `count`.
  const length: Substitute["length"] = (list) => {
    const block = module && projectionOf(module, list)?.block;
    return block && inline(block.argument("count"), block);
  };
  const code = render({ ...located, node: unwrap(located.node) }, { reference, length }, NOTHING_BOUND);
  return code && isOperation(unwrap(located.node)) ? `(${code})` : code;
}

/** Whether the guard would get a copy of a secret, rather than a reference to one. */
function spellsSecret(named: Declaration, { node }: Located): boolean {
  return (isSecret(named) || isCredential(named.name)) && addressAt(unwrap(node)) === undefined;
}
