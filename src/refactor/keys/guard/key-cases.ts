import { joinCode } from "../../../hcl/expression-text.ts";
import { type Declaration, isRepeated } from "../../../terraform/config/declaration.ts";
import { isToggle } from "../../../terraform/deployments/block-instances.ts";
import { detachedInstance, ModuleInstance, rootInstance } from "../../../terraform/instances/instance.ts";
import { type Count, countOf } from "../../count/count.ts";
import { itemName } from "../../count/item-name.ts";
import { nameOf } from "../../count/lists.ts";
import { listText } from "../../edits/literals.ts";
import { isLimited } from "../instance-keys.ts";
import { keyExpression } from "../items/selector.ts";
import { type CallChain, inCallerTerms, type RepetitionCode } from "./caller-code.ts";
import { equalsOneOf, holdsIn, withFallback } from "./conditions.ts";
import { coveredLists, deploymentsOfHome, type MovedBlockKeys } from "./covered-keys.ts";
import { matchesTable } from "./instance-table.ts";

type SpelledBlock = MovedBlockKeys & CallChain;

export function hasSeveralInstances(call: Declaration): boolean {
  return isRepeated(call) && !isToggle(call);
}

/** Names for the loop over each repeated call, which no code that goes into the guard uses. */
function repetitionsOf({ block, calls }: MovedBlockKeys): Map<Declaration, RepetitionCode> {
  const texts = [...calls, block].flatMap(({ module }) => module.files.map(({ text }) => text));
  const free = (name: string): string => {
    if (texts.some((text) => text.includes(name))) return free(`${name}_`);
    texts.push(name);
    return name;
  };
  const codeFor = (call: Declaration): RepetitionCode => {
    if (isToggle(call)) return { "count.index": "0" };
    return call.argument("count")
      ? { "count.index": free(`${call.name}_index`) }
      : { "each.key": free(`${call.name}_key`), "each.value": free(`${call.name}_value`) };
  };
  return new Map(calls.filter(isRepeated).map((call) => [call, codeFor(call)]));
}

function loopVariables({ repetitions }: SpelledBlock, call: Declaration): string[] {
  return Object.values(repetitions?.get(call) ?? {});
}

/** The counted block whose IDs reach a block through one chain of calls, and so give it their keys. */
function producerOf(moved: SpelledBlock, idFlow = moved.source.idFlow): SpelledBlock | undefined {
  const { calls } = moved;
  if (idFlow?.kind === "counted") return { ...moved, block: idFlow.block, source: idFlow.source };
  if (idFlow?.kind === "output" && !isRepeated(idFlow.call))
    return producerOf({ ...moved, calls: [...calls, idFlow.call] }, idFlow.inner);
  const call = calls.at(-1);
  const given = idFlow?.kind === "input" && call && idFlow.given.get(call);
  return given ? producerOf({ ...moved, calls: calls.slice(0, -1) }, given) : undefined;
}

/** The conditions under which a block has no instances, and so nothing to move. */
function emptyCases(moved: SpelledBlock): string[] {
  const producer = producerOf(moved);
  const own = (countOf(moved.block)?.conditions ?? []).flatMap(({ test, sense }) => {
    const code = inCallerTerms(test, sense === "can" ? { ...moved, around: "can()" } : moved);
    return code
      ? {
          true: `!${code}`,
          false: code.startsWith("(") ? code : `${code} == true`,
          can: `!can(${code})`,
          positive: `${code} == 0`,
        }[sense]
      : [];
  });
  return [...own, ...(producer ? emptyCases(producer) : [])];
}

/**
 * Takes conditions on one instance of the block's module up through the calls, so that they hold for all instances.
 * With `orOff` a call may be switched off instead.
 */
function throughCalls(moved: SpelledBlock, innermost: readonly string[], orOff: boolean): string[] {
  return moved.calls.reduceRight<string[]>(
    (cases, call, depth) => {
      const written = call.argument("count") ?? call.argument("for_each");
      const code = written && inCallerTerms(written, { ...moved, calls: moved.calls.slice(0, depth) });
      if (!hasSeveralInstances(call)) return orOff && code ? [`${code} == 0`, ...cases] : cases;
      if (!code || cases.length === 0) return [];
      const each =
        cases.length > 1
          ? `anytrue([${cases.map((one) => withFallback(moved.home, one)).join(", ")}])`
          : cases.join("");
      const collection = call.argument("count") ? `range(${code})` : code;
      return [`alltrue([for ${loopVariables(moved, call).join(", ")} ${joinCode("in ", collection)} : ${each}])`];
    },
    [...innermost],
  );
}

/** A key for each item of the block's list. */
function listKeysCode(moved: SpelledBlock, asText: boolean): string | undefined {
  const { selector, idFlow } = moved.source;
  if (idFlow) {
    const producer = producerOf(moved);
    return producer && keysCode(producer, asText);
  }
  const list = inCallerTerms(selector.list, moved);
  if (list === undefined) return undefined;
  const item = itemName(selector.isMap ? "keys" : nameOf(selector.list.node), list);
  const key = keyExpression(selector, item);
  return `[for ${item} ${joinCode("in ", selector.isMap ? `keys(${list})` : list)} : ${asText && !key.startsWith('"') ? `tostring(${key})` : key}]`;
}

/** The block's keys in order, as a tuple. */
export function keysCode(moved: SpelledBlock, asText: boolean): string | undefined {
  const { block, source } = moved;
  const keys = listKeysCode(moved, asText);
  if (!keys || !isLimited(block, source)) return keys;
  const size = inCallerTerms((countOf(block) as Count).size, moved);
  return size && `slice(${keys}, 0, ${size})`;
}

/** The condition that one instance of the block's module has keys which the moves are right for. */
function keysMatch(moved: SpelledBlock, asText: boolean): string[] {
  const { home, calls, placements } = moved;
  const rows = placements
    .map((placement) => ({
      path: (placement.evaluations[0]?.instance.steps.slice(-calls.length) ?? [])
        .filter((_, depth) => calls[depth] && hasSeveralInstances(calls[depth]))
        .map(({ key }) => key),
      lists: coveredLists(placement),
    }))
    .filter(({ lists }) => lists.length > 0);
  const keys = rows.length > 0 && keysCode(moved, asText);
  if (!keys) return [];
  const keyNames = calls.filter(hasSeveralInstances).flatMap((call) => loopVariables(moved, call).slice(0, 1));
  const lists = rows.flatMap((row) => row.lists.map(listText));
  return [keyNames.length > 0 ? matchesTable(keys, rows, keyNames) : equalsOneOf(detachedInstance(home), keys, lists)];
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
 * that takes the moves cannot spell the keys.
 */
export function keyCases(converted: MovedBlockKeys): string[] | undefined {
  const moved = { ...converted, repetitions: repetitionsOf(converted) };
  const { block, source, calls, placements } = moved;
  const instances = homeInstances(moved);
  const whenEmpty = emptyCases(moved);
  const mayFail = whenEmpty.length > 0 || calls.length > 0 || isLimited(block, source);
  // Terraform evaluates the first condition of a root's block anyway. Any other may fail where one before it holds.
  const isEvaluated = (code: string): boolean => calls.length === 0 && (!mayFail || code === whenEmpty[0]);
  const spell = (match: readonly string[], orEmpty: boolean): string[] =>
    throughCalls(moved, orEmpty ? [...whenEmpty, ...match] : match, orEmpty).map((code) =>
      isEvaluated(code) ? code : withFallback(moved.home, code),
    );
  const [plain, asText] = [keysMatch(moved, false), keysMatch(moved, true)];
  const proven = [spell(plain, false), spell(asText, false), spell(plain, true), spell(asText, true)].find(
    (cases) => cases.length > 0 && instances.every((instance) => holdsIn(instance, cases)),
  );
  if (proven) return proven;
  // Only a state, or one case of the workspace, shows the keys of some deployment.
  const cases = spell(asText, true);
  const hasKeys = placements.some((placement) => coveredLists(placement).length > 0);
  const isSpelled = hasKeys ? spell(asText, false).length > 0 : cases.length > 0;
  const isContradicted = (instance: ModuleInstance): boolean =>
    !instance.deployment?.state && holdsIn(instance, cases) === false;
  return isSpelled && !instances.some(isContradicted) ? cases : undefined;
}
