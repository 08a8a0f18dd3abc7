import { isIdentifier } from "../../../src/hcl/quote.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { keyExpression, type KeySelector } from "../../../src/refactor/keys/items/selector.ts";
import { isCredential, Rank } from "../../../src/refactor/name-meanings.ts";
import { isRefusal, type Refusal } from "../../../src/refactor/refusal.ts";
import { feedsOf, type Field, isComputedField, itemFieldsOf, type ListUse } from "./fields.ts";
import { joinedKey } from "./joined-key.ts";
import { directedSelector } from "./key-comment.ts";
import { hasPlainItems, holdsContent } from "./key-options.ts";

/** Each suggestion is tried in every deployment. */
const MAX_SUGGESTED_FIELDS = 6;

function directiveFor(list: ListUse, fields: readonly Field[]): string {
  const isListable = ({ steps, isOptional, values, shape }: Field): boolean =>
    shape === "text" &&
    (!isOptional || values.length === list.samples.length) &&
    steps.every((step) => typeof step === "number" || isIdentifier(step));
  return fields.every(isListable)
    ? fields.map(({ steps }) => steps.join(".")).join(", ")
    : keyExpression(joinedKey(list.collection, fields), "item");
}

/** Values for `# tfmod-key:` that may key a list which tfmod would not key unasked, best first. */
function suggestionsFor(list: ListUse): string[] {
  const all = itemFieldsOf(list);
  if (all.length === 0) {
    const names = [nameOf(list.collection.list.node) ?? "", ...feedsOf(list.lookups)];
    return hasPlainItems(list) && !holdsContent(list) && !names.some(isCredential) ? ["value"] : [];
  }
  const known = all
    .filter((field) => /text|list/.test(field.shape) && !field.isExcluded && !isComputedField(field))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_SUGGESTED_FIELDS);
  const naming = known.filter(({ rank }) => rank > Rank.setting);
  const settings = known.filter((field) => !naming.includes(field));
  const sets = [naming, ...settings.map((setting) => [...naming, setting]), known];
  const directives = sets.filter((set) => set.length > 0).map((set) => directiveFor(list, set));
  return [...new Set(directives)];
}

/** Where a `tfmod-key` comment would give a block its keys, its refusal spells the comment out. */
export function withSuggestion(refusal: Refusal, list: ListUse, works: (selector: KeySelector) => boolean): Refusal {
  const directive = (list.collection.isMap ? [] : suggestionsFor(list)).find((text) => {
    const selector = directedSelector(text, list);
    return selector && !isRefusal(selector) && works(selector);
  });
  if (directive === undefined) return refusal;
  const nextStep = `Give the items names. Or, if this will always tell them apart and a change to it may replace the object, put it above the block: # tfmod-key: ${directive}`;
  return { ...refusal, nextStep };
}
