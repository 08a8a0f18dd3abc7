import type { Finding } from "../../src/engine/outcome.ts";
import type { Plan } from "../harness/terraform.ts";
import type { Edit } from "./inputs.ts";
import { leaderOf, type Recipe } from "./recipe.ts";

/** Judges the plan of an edit to the list, which should reach the edited item's instances and no others. */

/** What a plan does to an instance that stands for an item, or to something inside one. */
interface ItemChange {
  address: string;
  /** The name of the counted block. */
  block: string;
  /** The address of the block, and the key of the item's instance, before any move. */
  owner: string;
  key: string;
  action: string;
  /** The edit is to the first caller's list. */
  isOfEditedList: boolean;
}

const ITEM = /^(.*?\b(lead|next_\d|attachment|network))(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?/s;

const isAddedOrDeleted = ({ action }: ItemChange) => action === "create" || action === "delete";

function itemChanges({ resource_changes = [] }: Plan): ItemChange[] {
  const changes = resource_changes
    .filter(({ mode, address }) => mode === "managed" && !/terraform_data\.(reader_|tfmod_guard)/.test(address))
    .map(({ address, previous_address = address, change: { actions } }) => {
      const [, owner = "", block = "", key = ""] = ITEM.exec(previous_address) ?? [];
      const action = actions.length > 1 ? "replace" : actions[0]!;
      return { address, block, owner, key, action, isOfEditedList: !/\bmodule\.(second|stack\["second)/.test(owner) };
    });
  // What comes or goes inside a module instance that stays is a change to that instance.
  const staying = new Set(changes.filter((one) => !isAddedOrDeleted(one)).map(({ owner, key }) => `${owner}[${key}]`));
  return changes.map((one) =>
    isAddedOrDeleted(one) && staying.has(`${one.owner}[${one.key}]`) ? { ...one, action: "update" } : one,
  );
}

/** The changes to other items than the edited one, where the moves are still in the plan and tell each old position. */
export function otherItemsByPosition({ kind, position }: Edit, plan: Plan) {
  return itemChanges(plan).filter(({ key, action, isOfEditedList }) => {
    if (kind === "removal" && isOfEditedList && key === String(position)) return action !== "delete";
    return action !== "no-op" && !(kind === "insertion" && action === "create");
  });
}

/** The same once the moves are applied. Each instance holds its item's name, so deleting a wrong one changes another. */
export function otherItemsByKey({ kind }: Edit, plan: Plan) {
  const changes = itemChanges(plan).filter(({ action }) => action !== "no-op");
  const own = changes.filter((one) => one.isOfEditedList && one.action === (kind === "removal" ? "delete" : "create"));
  const editedKeys = new Map(own.map(({ owner, key }) => [owner, key]));
  return changes.filter((one) => !own.includes(one) || editedKeys.get(one.owner) !== one.key);
}

function choicesOf({ lead, followers }: Recipe, block: string) {
  return block === "lead" ? lead : followers[Number(/^next_(\d)/.exec(block)?.[1])];
}

function leadersOf(recipe: Recipe, block: string): string[] {
  if (block === "next_9") return ["attachment", "lead"];
  if (!block.startsWith("next_")) return block === "attachment" ? ["lead"] : [];
  const leader = leaderOf(recipe, Number(block.at(-1)));
  return [leader, ...leadersOf(recipe, leader)];
}

/** Whether each instance is meant to change with the list, since it reads all the other items. */
function readsAllItems(recipe: Recipe, block: string) {
  const choices = choicesOf(recipe, block);
  if (!choices || !("readsList" in choices)) return choices?.uses.includes("filter") === true;
  return (choices.readsList && choices.uses.includes("filter")) || ["all", "size", "peers"].includes(choices.others!);
}

function conversionOf(findings: Finding[], block: string) {
  return findings.find(({ address, status }) => address.endsWith(`.${block}`) && status !== "manual");
}

/** Leaves out the changes that follow from a leader's. A data block shows none, and is read late when its own leader changes. */
function throughPositions(recipe: Recipe, findings: Finding[], changes: ItemChange[]) {
  const passesOn = (leader: string) =>
    choicesOf(recipe, leader)?.block === "data"
      ? leader !== "lead" || conversionOf(findings, leader)?.isPartial !== false
      : changes.some(({ block }) => block === leader);
  return changes.filter((change) => {
    if (!change.isOfEditedList || isAddedOrDeleted(change)) return true;
    return !readsAllItems(recipe, change.block) && !leadersOf(recipe, change.block).some(passesOn);
  });
}

/**
 * A block that is reported as fixed must leave other items alone. Any other may change them if `check` fails.
 * Without `alarms`, `check` is not asked.
 */
export function unlessConfined(recipe: Recipe, findings: Finding[], changes: ItemChange[], alarms?: Finding[]) {
  const stepsOf = (some: ItemChange[]) => some.map(({ action, address }) => `${action} ${address}`).join(", ");
  const shifted = throughPositions(recipe, findings, changes);
  const broken = shifted.filter((change) => {
    const finding = conversionOf(findings, change.block);
    return finding && (!finding.isPartial || isAddedOrDeleted(change));
  });
  if (broken.length > 0) return `a fixed block changes for other items: it would ${stepsOf(broken)}`;
  if (alarms?.length === 0 && shifted.length > 0) return `check passes, but it would ${stepsOf(shifted)}`;
  // What a data source gives for other arguments is not known to `check`.
  const hasData = [recipe.lead, ...recipe.followers].some(({ block }) => block === "data");
  return alarms?.[0] && changes.length === 0 && !hasData
    ? `no other item changes, but check fails: ${alarms[0].message}`
    : undefined;
}
