import type { ParsedNode, Scalar, YAMLMap } from "yaml";
import { remembering } from "../../common/remembering.ts";
import { withinLimits } from "../context.ts";
import { exactNumber, parseNumber } from "../numbers.ts";
import { sortedEntries } from "../order.ts";
import { bool, isCollection, isMapping, membersOf, NULL, object, string, tuple, type Value } from "../value.ts";
import { decline, fixed, type FunctionTable } from "./define.ts";
import { library } from "./libraries.ts";
import { text, whollyKnown } from "./readers.ts";

/** The parser needs a few hundred bytes of memory for each character. */
const MAX_YAML_LENGTH = 1_000_000;
/** Past this column Terraform folds a string at its spaces. */
const LINE_WIDTH = 80;

/** Control characters, and the line breaks that only YAML 1.1 has. */
const DISPUTED_CHARACTERS = /[^\t\n\r -~\xa0-\u2027\u202a-\ufffd]|\ufeff|\r(?!\n)/;
/** Directives, the end of a document, explicit keys, and tabs in indentation. */
const DISPUTED_LINES = /^(?:%|\.\.\.|[ :-]*[?\t])/m;

export const yamlFunctions: FunctionTable = {
  yamldecode: fixed([text], remembering(decode)),
  yamlencode: fixed([whollyKnown<Value>], encode),
};

/** The library reads the structure. What scalars and merges mean is Terraform's own mix of YAML 1.1 and 1.2. */
function decode(source: string): Value {
  if (source.length > MAX_YAML_LENGTH) decline(`the text is past the limit of ${MAX_YAML_LENGTH} characters`);
  const body = source.replace(/^\ufeff/, "");
  if (DISPUTED_CHARACTERS.test(body) || DISPUTED_LINES.test(body)) differs();
  const document = library("yaml").parseDocument(body, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  if (document.errors.length > 0 || !document.contents) decline("its argument is not one valid YAML document");
  if (!body.endsWith("\n")) trimLastBlock(document.contents, body);
  return readNode(document.contents, new Map(), false);
}

/** The library gives a block scalar a final line end even where the text has none. */
function trimLastBlock(node: ParsedNode | null | undefined, body: string): void {
  const { isMap, isScalar, isSeq } = library("yaml");
  let last = node;
  while (isMap(last) || isSeq(last)) last = isMap(last) ? last.items.at(-1)?.value : last.items.at(-1);
  if (!isScalar(last) || !last.type?.startsWith("BLOCK")) return;
  if (body.slice(body.lastIndexOf("\n")).trim() === "") differs();
  if (last.range[1] === body.length) last.value = String(last.value).replace(/\n$/, "");
}

function differs(): never {
  return decline("the text uses a form that YAML's versions read differently");
}

function readNode(node: ParsedNode | null, anchors: Map<string, Value>, inFlow: boolean): Value {
  const { isAlias, isMap, isSeq } = library("yaml");
  if (!node) return NULL;
  if (isAlias(node)) return anchors.get(node.source) ?? decline("an alias has no finished anchor");
  if (node.anchor !== undefined && !/^[\w-]+$/.test(node.anchor)) differs();
  if (node.anchor) anchors.delete(node.anchor);
  let value: Value;
  if (!isMap(node) && !isSeq(node)) value = readScalar(node, inFlow);
  else if (node.tag) decline("a collection has a tag");
  else if (isMap(node)) value = readMap(node, anchors);
  else value = tuple(node.items.map((item) => readNode(item, anchors, node.flow === true)));
  if (node.anchor) anchors.set(node.anchor, value);
  return withinLimits(value);
}

function readMap(node: YAMLMap.Parsed, anchors: Map<string, Value>): Value {
  const entries = new Map<string, Value>();
  for (const pair of node.items) {
    if (!library("yaml").isScalar(pair.key) || pair.key.anchor) decline("a key is not a plain scalar");
    const key = readScalar(pair.key, node.flow === true);
    const value = readNode(pair.value, anchors, node.flow === true);
    if (pair.key.value !== "<<") entries.set(text(key), value);
    // Merged keys replace earlier ones, unlike in the YAML specification.
    else if (isMapping(value)) for (const entry of value.entries) entries.set(...entry);
    else decline("Terraform's versions differ on merging anything but one mapping");
  }
  return object(entries);
}

function readScalar(node: Scalar.Parsed, inFlow: boolean): Value {
  const source = String(node.value ?? "");
  if (/\p{Surrogate}/u.test(source)) differs();
  if (node.tag === "tag:yaml.org,2002:str") return string(source);
  if (node.tag) decline("a scalar has a tag");
  if (node.type === "QUOTE_DOUBLE" || node.type === "QUOTE_SINGLE") return string(source);
  if (inFlow && /\?|^:|:$/.test(source)) differs();
  const value = resolvePlain(source);
  // Terraform resolves a block scalar too, and then converts it back to a string.
  return node.type === "PLAIN" || value.kind === "string" ? value : differs();
}

function resolvePlain(source: string): Value {
  if (/^(?:|~|null|Null|NULL)$/.test(source)) return NULL;
  if (/^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(source)) return bool(true);
  if (/^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(source)) return bool(false);
  if (/^(?:0x[\da-fA-F]+|0o[0-7]+)$/.test(source)) return exactNumber(Number(source));
  if (/^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/.test(source)) return parseNumber(source);
  if (/^\d{4}-\d\d-\d\d$/.test(source) && new Date(source).toJSON()?.startsWith(source)) {
    return string(`${source}T00:00:00Z`);
  }
  const special = /^(?:\d{4}-\d\d?-\d\d?(?:$|[Tt ])|[-+]?\.(?:inf|nan)$|\.\d+p|[-+]?\d+_[\d_]*$)/i;
  return special.test(source) ? differs() : string(source);
}

function encode(value: Value): Value {
  const lines = encodeLines(value);
  if (lines.some((line) => line.length > LINE_WIDTH && line.includes(" ", LINE_WIDTH - 1))) {
    decline("Terraform might fold a long line");
  }
  const isBare = value.kind !== "string" && !isCollection(value);
  return string(`${lines.join("\n")}\n${isBare ? "...\n" : ""}`);
}

function encodeLines(value: Value): string[] {
  if (!isCollection(value))
    return [value.kind === "string" ? quote(value.value) : value.kind === "null" ? "null" : text(value)];
  if (!isBlock(value)) return [isMapping(value) ? "{}" : "[]"];
  if (!isMapping(value)) {
    return value.items.flatMap((item) => encodeLines(item).map((line, index) => (index === 0 ? "- " : "  ") + line));
  }
  return sortedEntries(value).flatMap(([key, item]) => {
    if (key.length > LINE_WIDTH) decline("a key is long");
    const lines = encodeLines(item);
    if (!isBlock(item)) return `${quote(key)}: ${lines.join("")}`;
    return [`${quote(key)}:`, ...lines.map((line) => (isMapping(item) ? `  ${line}` : line))];
  });
}

function isBlock(value: Value): boolean {
  return isCollection(value) && membersOf(value).length > 0;
}

function quote(value: string): string {
  return /[^ -~]/.test(value) ? decline("a string is not one line of ASCII") : JSON.stringify(value);
}
