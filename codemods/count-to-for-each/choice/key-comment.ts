import { isMapping, type Value } from "../../../src/evaluate/value.ts";
import { parseExpression } from "../../../src/hcl/expression-text.ts";
import { leniently } from "../../../src/hcl/source-error.ts";
import { type Step, stepsAfter, stepsText } from "../../../src/hcl/steps.ts";
import type { Expression, Range } from "../../../src/hcl/syntax.ts";
import { walk } from "../../../src/hcl/walk.ts";
import { feedOf } from "../../../src/refactor/count/index-lookups.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { computedKey, type KeySelector } from "../../../src/refactor/keys/items/selector.ts";
import { singular } from "../../../src/refactor/name-meanings.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { directiveAbove } from "../../../src/terraform/config/directives.ts";
import { addressAt } from "../../../src/terraform/config/references.ts";
import { itemFieldsOf, type ListUse } from "./fields.ts";

const EXAMPLE = 'Write the key in terms of item, as in # tfmod-key: "${item.name}-${item.port}"';

const NOT_AN_EXPRESSION = refuse("unknown-key-field", "its tfmod-key comment is not an HCL expression", EXAMPLE);

const READS_MORE = refuse("unknown-key-field", "its tfmod-key comment must read the item and nothing else", EXAMPLE);

/** Where an expression reads the item: the text that stands for it, what must follow that, and the part that is read. */
interface ItemMention extends Range {
  suffix: string;
  steps: Step[];
}

export function keyDirective(block: Declaration): string | undefined {
  return directiveAbove(block, "tfmod-key");
}

/** `name`, `tags.Name, port`, the name of a list of plain values, or `value` for those values. */
function listedFields(directive: string, list: ListUse): KeySelector | undefined {
  const { collection, samples, lookups } = list;
  const { node } = collection.list;
  const isScalar = itemFieldsOf(list).length === 0;
  if (collection.isMap || isScalar) {
    const names = [
      addressAt(node),
      nameOf(node),
      collection.isMap ? "key" : "value",
      ...lookups.map(({ use, field }) => feedOf(use, field.nodePath)),
    ];
    return names.includes(directive) ? { ...collection, fields: [[]] } : undefined;
  }
  const fields = directive
    .split(/\s*[,+]\s*/)
    .map((path) => path.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step)));
  const exists = (item: Value, [first]: Step[]): boolean => !isMapping(item) || item.entries.has(String(first));
  return fields.every((steps) => samples.every((item) => exists(item, steps))) ? { ...collection, fields } : undefined;
}

/** The item may be called `item`, `each.value`, or by the singular of its list. A field's bare name reads that field. */
function mentionsIn(key: Expression, list: ListUse): ItemMention[] | undefined {
  const fieldNames = new Set(itemFieldsOf(list).map(({ steps }) => steps[0]));
  const aliases = ["value", singular(nameOf(list.collection.list.node) ?? ""), list.block.name];
  const mentions: ItemMention[] = [];
  let readsMore = false;
  walk(key, (node, parents, bound) => {
    const isEach = addressAt(node, bound) === "each.value";
    const name = node.kind === "variable" && !bound.has(node.name) ? node.name : undefined;
    if (name === undefined && !isEach) return;
    const steps = stepsAfter(parents);
    const isField = name !== undefined && name !== "item" && fieldNames.has(name);
    // Inside a `for`, the name that the rewrite gives the item might be hidden.
    readsMore ||= bound.size > 0 || !(isEach || isField || name === "item" || aliases.includes(name ?? ""));
    mentions.push({ ...node, suffix: isField ? `.${name}` : "", steps: isField ? [name, ...steps] : steps });
    return false;
  });
  return readsMore || mentions.length === 0 ? undefined : mentions;
}

function writtenKey(directive: string, list: ListUse): KeySelector | Refusal {
  const key = leniently(() => parseExpression(directive, "tfmod-key"));
  if (!key) return NOT_AN_EXPRESSION;
  const mentions = mentionsIn(key, list);
  if (!mentions) return READS_MORE;
  const code = (item: string): string =>
    mentions.reduceRight(
      (text, { start, end, suffix }) => text.slice(0, start) + item + suffix + text.slice(end),
      directive,
    );
  const fields = [...new Map(mentions.map(({ steps }) => [stepsText(steps), steps])).values()];
  const isOneField = fields.length === 1 && code("item") === `item${stepsText(fields[0] ?? [])}`;
  return { ...list.collection, fields, computed: isOneField ? undefined : computedKey(code) };
}

/** What `# tfmod-key:` asks of a list. Nothing if it names something that this list does not have. */
export function directedSelector(directive: string, list: ListUse): KeySelector | Refusal | undefined {
  const startsAtItem =
    /^(item|each\.value)(\.|$)/.test(directive) && !itemFieldsOf(list).some(({ steps }) => steps[0] === "item");
  if (!startsAtItem && !/["([?]/.test(directive)) return listedFields(directive, list);
  return list.collection.isMap ? undefined : writtenKey(directive, list);
}
