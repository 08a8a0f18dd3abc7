import { type Declaration, isRepeated } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { NewNames } from "../edits/names.ts";
import { plural, singular } from "../name-meanings.ts";
import { RESERVED_VARIABLES } from "../reserved-names.ts";
import type { Crossing } from "./crossings.ts";

const GENERIC_NAME = /^(this|main|default|current|self|selected|available|existing)$/;

/** Types that say nothing of what a block is for. */
const GENERIC_TYPE = /^(terraform_(data|remote_state)|null_resource|random_.*|external|http)$/;

function pluralName(word: string): string {
  return word.length === 1 ? `${word}_instances` : word === "dns" ? word : plural(word);
}

/** Joins phrases without saying a word twice: `nat_gateway` and `gateway_id` give `nat_gateway_id`. */
function joinWords(...phrases: string[]): string[] {
  return phrases.reduce<string[]>((words, phrase) => {
    const added = phrase.split(/[_-]/).filter(Boolean);
    return [...words.filter((word) => !added.some((one) => singular(one) === singular(word))), ...added];
  }, []);
}

/** From the shortest to the fullest: `vpc_id`, `this_vpc_id`, `aws_vpc_this_id`. */
function namesForBlock(target: Declaration, attribute = ""): string[] {
  const { name, type = "" } = target;
  const noun = GENERIC_TYPE.test(type) ? "" : type.replace(/^[^_]*_/, "");
  const short = joinWords(GENERIC_NAME.test(name) && noun ? "" : name, noun, attribute);
  const kind = target.kind === "resource" ? "" : target.kind;
  // A call's name need not be a noun: `module.private` gives `private_instances`.
  const ofEach = (words: string[]): string[] =>
    target.kind === "module" && !attribute
      ? [...words, "instances"]
      : [...words.slice(0, -1), pluralName(words.at(-1) ?? "item")];
  return [short, joinWords(name, noun, attribute), [kind, type, name, attribute].filter(Boolean)].map((words) =>
    (isRepeated(target) ? ofEach(words) : words).join("_").replace(/^(?=\d|$)/, "_"),
  );
}

function candidatesFor({ address, target, attribute }: Crossing): string[] {
  if (address === "path.module") return ["base_path"];
  if (target?.type || target?.kind === "module") return namesForBlock(target, attribute);
  return [address.slice(address.lastIndexOf(".") + 1), address.replaceAll(".", "_")];
}

/** Variables keep their names, then locals do, and the rest take what is left. */
function precedence({ address }: Crossing): number {
  return address.startsWith("var.") ? 0 : address.startsWith("local.") ? 1 : 2;
}

/** Names the new variables or outputs of a module. */
export function namesFor(
  module: Module,
  prefix: "var" | "output",
  crossings: readonly Crossing[],
): Map<Crossing, string> {
  const names = new Map<Crossing, string>();
  const [newNames, taken] = [new NewNames(), new Set<string>()];
  const isFree = (name: string): boolean =>
    !taken.has(name) && !module.declaration(`${prefix}.${name}`) && !(prefix === "var" && RESERVED_VARIABLES.has(name));
  for (const crossing of crossings.toSorted((a, b) => precedence(a) - precedence(b))) {
    const candidates = candidatesFor(crossing);
    const name = newNames.take(module, prefix, candidates.find(isFree) ?? candidates.at(-1)!);
    taken.add(name);
    names.set(crossing, name);
  }
  return names;
}
