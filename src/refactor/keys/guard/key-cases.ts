import { joinCode } from "../../../hcl/expression-text.ts";
import { quote } from "../../../hcl/quote.ts";
import { isRepeated } from "../../../terraform/config/declaration.ts";
import { isToggle } from "../../../terraform/deployments/block-instances.ts";
import { detachedInstance, ModuleInstance, rootInstance } from "../../../terraform/instances/instance.ts";
import { type Count, countOf } from "../../count/count.ts";
import { itemName } from "../../count/item-name.ts";
import { nameOf } from "../../count/lists.ts";
import { isLimited } from "../instance-keys.ts";
import { keyExpression } from "../items/selector.ts";
import { inCallerTerms } from "./caller-code.ts";
import { equalsOneOf, holdsIn } from "./conditions.ts";
import { coveredLists, deploymentsOfHome, type MovedBlockKeys } from "./covered-keys.ts";

/** The conditions under which a block has no instances, and so nothing to move. */
function emptyCases(moved: MovedBlockKeys): string[] {
  const { block, calls } = moved;
  const toggles = calls.flatMap((call, depth) => {
    const count = call.argument("count");
    const code = count && inCallerTerms(count, { ...moved, calls: calls.slice(0, depth) });
    return code ? `${code} == 0` : [];
  });
  const conditions = (countOf(block)?.conditions ?? []).flatMap(({ test, sense }) => {
    const code = inCallerTerms(test, moved);
    return code
      ? {
          true: `!${code}`,
          false: code.startsWith("(") ? code : `${code} == true`,
          can: `!can(${code})`,
          positive: `${code} == 0`,
        }[sense]
      : [];
  });
  // An outer condition may be all that keeps an inner one from failing.
  return [...toggles, ...conditions].map((code, at) => (at > 0 ? `try(${code}, false)` : code));
}

/** The block's keys in order, as a tuple. */
function keysCode(moved: MovedBlockKeys, asText: boolean): string | undefined {
  const { block, source } = moved;
  const { selector } = source;
  const list = inCallerTerms(selector.list, moved);
  if (list === undefined || source.idFlow) return undefined;
  const item = itemName(selector.isMap ? "keys" : nameOf(selector.list.node), list);
  const key = keyExpression(selector, item);
  const keys = `[for ${item} ${joinCode("in ", selector.isMap ? `keys(${list})` : list)} : ${asText && !key.startsWith('"') ? `tostring(${key})` : key}]`;
  if (!isLimited(block, source)) return keys;
  const size = inCallerTerms((countOf(block) as Count).size, moved);
  return size && `slice(${keys}, 0, ${size})`;
}

/** The instances of the module that takes the moves, wherever the guard must pass. */
function homeInstances(moved: MovedBlockKeys): ModuleInstance[] {
  const { home, calls, placements } = moved;
  const evaluated = placements
    .flatMap(({ evaluations }) => evaluations)
    .map(({ instance }) => calls.reduce((inner) => inner.caller?.instance ?? inner, instance));
  // The remaining workspaces are deployed only where the code names them, and those were evaluated.
  const roots = deploymentsOfHome(moved)
    .filter(({ exceptWorkspaces }) => !exceptWorkspaces)
    .map((one) => rootInstance(home.project, one));
  return [...new Set([...evaluated, ...roots])];
}

/**
 * Conditions on the keys themselves: `[for disk in var.disks : disk.name] == ["logs", "data"]`. Nothing if the module
 * that takes the moves cannot spell the keys, or has several instances of the block's module.
 */
export function keyCases(moved: MovedBlockKeys): string[] | undefined {
  const { block, source, calls, placements } = moved;
  if (calls.some((call) => isRepeated(call) && !isToggle(call))) return undefined;
  const instances = homeInstances(moved);
  const lists = placements.flatMap(coveredLists).map((keys) => `[${keys.map(quote).join(", ")}]`);
  const whenEmpty = emptyCases(moved);
  const mayFail = whenEmpty.length > 0 || calls.length > 0 || isLimited(block, source);
  const matching = (asText: boolean): string[] => {
    const keys = lists.length > 0 && keysCode(moved, asText);
    const condition = keys && equalsOneOf(detachedInstance(moved.home), keys, lists);
    return condition ? [mayFail ? `try(${condition}, false)` : condition] : [];
  };
  const [plain, asText] = [matching(false), matching(true)];
  const verdicts = (cases: string[]): (boolean | undefined)[] => instances.map((instance) => holdsIn(instance, cases));
  const proven = [plain, asText, [...whenEmpty, ...plain], [...whenEmpty, ...asText]].find(
    (cases) => cases.length > 0 && verdicts(cases).every(Boolean),
  );
  if (proven) return proven;
  // Only a state, or one case of the workspace, shows the keys of some deployment.
  const cases = [...whenEmpty, ...asText];
  const isSpelled = cases.length > 0 && (asText.length > 0 || lists.length === 0);
  const isContradicted = (instance: ModuleInstance): boolean =>
    !instance.deployment?.state && holdsIn(instance, cases) === false;
  return isSpelled && !instances.some(isContradicted) ? cases : undefined;
}
