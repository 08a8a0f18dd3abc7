import { toText } from "../../../src/evaluate/convert.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { phraseOf, Rank, rankOf } from "../../../src/refactor/name-meanings.ts";
import { type Field, fieldAt, type ListUse } from "./fields.ts";

// Each pattern is matched against `phraseOf` a name: its words in the singular, without `to`, `from` or `block`.
const PORT = /(^| )port( range| number)?$/;
const PROTOCOL = /(^| )(protocol|proto)$/;
const PEER =
  /(^| )(cidr|range|prefix|ip|address|security group|sg)( ipv)?( id)?$|^(source|destination|remote|peer)( id| tag)?$/;
const DIRECTION = /^(type|direction|egress|(rule )?action|access)$/;
const RULE_NUMBER = /^rule (number|no|num)$/;

const RECORD_TYPE = /^(A|AAAA|CAA|CNAME|DS|MX|NS|PTR|SPF|SRV|TXT)$/;
const RECORD_NAME = /(^| )(name|host|hostname|subdomain|domain|fqdn|zone|identifier)$/;
const RECORD_VALUE = /^(record )?(value|content|target|data|rdata|record|answer|address|ip)$/;

/** What is granted, and to whom or on what. An item that names two of these stands for the pair. */
const PARTY =
  /(^| )(user|group|role|policy|member|principal|permission|account|repo|repository|table|cluster|database|bucket|topic|queue|server|instance|vm)( (name|id|arn|index))?$/;
const FREE_TEXT = /(^| )(tag|label|description|comment)$/;

function isNamed({ names }: Field, pattern: RegExp): boolean {
  return names.some((name) => pattern.test(phraseOf(name)));
}

function isAbout({ block, collection }: ListUse, pattern: RegExp): boolean {
  return [block.type, block.name, nameOf(collection.list.node)].some((name) => pattern.test(phraseOf(name ?? "")));
}

/** Whether a field is the object's own name, unlike the `user` of a policy attachment, which names another object. */
function namesItself({ names: [own, ...feeds], isOwn }: Field): boolean {
  const telling = feeds.filter((feed) => rankOf(feed) > Rank.neutral);
  return (telling.length > 0 ? telling : [own]).some((name) => {
    const phrase = phraseOf(name);
    if (rankOf(name) === Rank.name) return true;
    return phrase.endsWith(" name") && (isOwn || !PARTY.test(phrase));
  });
}

/** A Kubernetes object: its kind, namespace and name. */
function manifestFields(list: ListUse, fields: readonly Field[]): Field[] | undefined {
  const at = (path: string): Field | undefined => fields.find(({ steps }) => steps.join(".") === path);
  const [kind, nested] = [at("kind"), at("metadata.name")];
  const name = nested ?? (at("namespace") || isAbout(list, /manifest|kube/) ? at("name") : undefined);
  const namespace = nested ? { ...fieldAt(list, ["metadata", "namespace"]), isOptional: true } : at("namespace");
  return kind && name && [kind, ...(namespace ? [namespace] : []), name];
}

/** A DNS record: its name and type, and its value unless one object holds all the values of that name and type. */
function recordFields(list: ListUse, fields: readonly Field[]): Field[] | undefined {
  const texts = fields.filter(({ shape }) => shape === "text");
  const type = texts.find((field) => isNamed(field, /^(record )?type$/));
  const names = texts.filter((field) => isNamed(field, RECORD_NAME));
  const isRecord = type?.values.length
    ? type.values.every((value) => RECORD_TYPE.test(toText(value) ?? ""))
    : isAbout(list, /(^| )(dns|record)( |$)/);
  if (!type || names.length === 0 || !isRecord) return undefined;
  const isInRecordSet = ({ names: [, ...feeds] }: Field): boolean =>
    feeds.some((feed) => /^(records|rrdatas)$/.test(feed));
  const values = texts.filter((field) => isNamed(field, RECORD_VALUE) && !isInRecordSet(field));
  return [...new Set([...names, type, ...values])];
}

/** A firewall rule with no name: its direction, protocol, ports and source. */
function ruleFields(list: ListUse, fields: readonly Field[]): Field[] | undefined {
  if (fields.some(({ rank, isOptional, shape }) => rank === Rank.name && !isOptional && shape === "text"))
    return undefined;
  const named = (pattern: RegExp): Field[] =>
    fields.filter((field) => field.shape !== "other" && isNamed(field, pattern));
  const [ports, protocols, peers] = [named(PORT), named(PROTOCOL), named(PEER)];
  const isFirewall = isAbout(list, /(^| )(rule|ingress|egress|firewall|acl)( |$)/);
  const signs = [ports.length > 0, protocols.length > 0, peers.length > 0, isFirewall].filter(Boolean).length;
  if (signs < 3 && !(isFirewall && ports.length > 0)) return undefined;
  const [number] = named(RULE_NUMBER);
  if (number && !number.isOptional) return [...named(/^(direction|egress)$/), number];
  const isSet = ({ shape }: Field): boolean => shape !== "bool";
  return [...new Set([...named(DIRECTION), ...[...protocols, ...ports, ...peers].filter(isSet)])];
}

/** The `policy` of `{ user, policy }` is a policy's name, unless it is a document that an argument of that name takes. */
function isParty(field: Field): boolean {
  const [, ...feeds] = field.names;
  if (field.values.length === 0 && feeds.includes("policy")) return false;
  if (feeds.length > 0 && feeds.every((feed) => FREE_TEXT.test(phraseOf(feed)) || /^[A-Z]/.test(feed))) return false;
  return field.shape === "text" && (isNamed(field, PARTY) || isNamed(field, /^port$/));
}

/** The fields that make a pair with an item's best one, where that only points at something else. */
export function partnersOf(lead: Field, fields: readonly Field[]): Field[] {
  const isPassedWhole = fields.every(({ isUsed }) => !isUsed);
  if (namesItself(lead)) return [];
  return fields.filter(
    (field) => field !== lead && !field.isExcluded && (field.isUsed || isPassedWhole) && isParty(field),
  );
}

export function isRule(list: ListUse, fields: readonly Field[]): boolean {
  return ruleFields(list, fields) !== undefined;
}

/** All that identifies an item of a well-known kind. */
export function fieldsOfKind(list: ListUse, all: readonly Field[]): Field[] | undefined {
  const fields = all.filter(({ isExcluded }) => !isExcluded);
  return manifestFields(list, fields) ?? recordFields(list, fields) ?? ruleFields(list, fields);
}

export function descriptionIn(fields: readonly Field[]): Field | undefined {
  return fields.find(
    (field) => field.shape === "text" && !field.isExcluded && isNamed(field, /^(description|comment)$/),
  );
}

/** Whether a field may hold another resource's ID, which a plan from empty state does not know. */
export function mayHoldId(field: Field): boolean {
  return isNamed(field, /(^| )(security group|sg)$| (id|arn)$/);
}
