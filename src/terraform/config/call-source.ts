import { literalOf } from "../../hcl/access.ts";
import type { BlockOutline } from "../../hcl/syntax.ts";
import type { Declaration } from "./declaration.ts";
import { sourcePatterns } from "./source-patterns.ts";
import { evaluateStatically } from "./static-values.ts";

/** What each `source` in some text is set to, or nothing for one that is not a plain string. */
export function plainSources(text: string): (string | undefined)[] {
  const found = text.matchAll(/source(?<![\w.-]source)\s*(?:=\s*"([^"\\$%\n]*)"(?=\s*(?:[#\n}]|\/\/))|[=/])/g);
  return Array.from(found, ([, source]) => source);
}

/** A call's source from its text alone, where that is a plain string and nothing else looks like one. */
function plainSource(text: string): string | undefined {
  const found = plainSources(text.replace(/^[ \t]*(?:#|\/\/).*/gm, ""));
  return found.length === 1 ? found[0] : undefined;
}

const plainSourceByCall = new WeakMap<BlockOutline, string | undefined>();

/** A call's source. OpenTofu lets it be an expression, which may be unknown. */
export function sourceOf(call: Declaration): string | undefined {
  const { module, file, outline, overrides } = call;
  const isPlain = overrides.length === 0 && module.project.isFiltered(file);
  const plain = isPlain ? plainSourceByCall.getOrInsertComputed(outline, () => plainSource(call.text)) : undefined;
  if (plain !== undefined) return plain;
  const node = call.argument("source")?.node;
  const literal = literalOf(node);
  if (!node || typeof literal === "string") return literal?.toString();
  const value = evaluateStatically(module, node);
  return value.kind === "string" ? value.value : undefined;
}

/** What a call's source may be, where `sourceOf` may not know. */
export function sourcePatternsOf(call: Declaration): string[] {
  const { module } = call;
  const known = sourceOf(call);
  const node = known === undefined ? call.argument("source")?.node : undefined;
  if (!node) return known === undefined ? [] : [known];
  return sourcePatterns(node, {
    valueOf: (expression) => evaluateStatically(module, expression),
    local: (name) => module.declaration(`local.${name}`)?.value?.node,
  });
}
