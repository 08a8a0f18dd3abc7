import { convert } from "../convert.ts";
import { blockedByAny, textSize } from "../inspect.ts";
import { checkItems, checkStringLength } from "../limits.ts";
import { list, typeOf } from "../type-of.ts";
import { BOOL, isPrimitiveType, STRING } from "../typing.ts";
import { type BoolValue, isSequence, string, type Value } from "../value.ts";
import { decline, fail, type FunctionTable, variadic } from "./define.ts";
import { graphemes, sliceGraphemes } from "./graphemes.ts";
import { encodeJson } from "./json.ts";
import { anything, converted, integer, known, numeric, text } from "./readers.ts";

export const formatFunctions: FunctionTable = {
  format: variadic([text], anything, format),
  formatlist: variadic([text], anything, formatList),
};

interface FormatVerb {
  letter: string;
  flags: string;
  width: number;
  precision: number | undefined;
}

const VERB = /%(?:%|([-+ #0]*)([1-9]\d*)?(\.\d*)?(?:\[([1-9]\d*)\])?([a-zA-Z]))?/g;
const RADIXES: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

function format(template: string, args: readonly Value[]): Value {
  const blocked = blockedByAny(args);
  if (blocked) return convert(blocked, STRING);
  let next = 1;
  let highest = 0;
  let length = template.length;
  const result = template.replace(VERB, (whole: string, ...groups: (string | undefined)[]) => {
    const [flags = "", width = "0", precision, position, letter] = groups;
    if (whole === "%%") return "%";
    if (!letter) return decline("its format seems to be invalid");
    const index = position ? Number(position) : next;
    next = index + 1;
    highest = Math.max(highest, index);
    checkStringLength(Number(width));
    const verb = { letter, flags, width: Number(width), precision: precision ? Number(precision.slice(1)) : undefined };
    const piece = formatOne(verb, args[index - 1] ?? fail("there are too few arguments"));
    checkStringLength((length += piece.length));
    return piece;
  });
  return highest < args.length ? fail("there are too many arguments") : string(result);
}

function formatOne(verb: FormatVerb, value: Value): string {
  const { letter, flags, precision } = verb;
  switch (letter) {
    case "v":
      return pad(verb, flags.includes("#") ? encodeJson(value) : formatAsIs(value));
    case "t":
      return String((converted(value, BOOL) as BoolValue).value);
    case "s":
    case "q": {
      if (precision === 0) decline("Terraform's versions differ on a precision of zero");
      const cut = precision ? sliceGraphemes(graphemes(text(value)), 0, precision) : text(value);
      return pad(verb, letter === "q" ? encodeJson(string(cut)) : cut);
    }
    default:
      return formatNumber(verb, value);
  }
}

function formatAsIs(value: Value): string {
  if (value.kind === "string") return value.value;
  // Outside this range Terraform writes an exponent.
  const plain = value.kind !== "number" || /^-?\d{1,6}(?:$|\.(?!0000))/.test(String(value.value));
  return plain ? encodeJson(value) : decline("the number would be written with an exponent");
}

function pad({ flags, width }: FormatVerb, value: string): string {
  if (width === 0) return value;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width - graphemes(value).length));
  return flags.includes("-") ? value + padding : padding + value;
}

function formatNumber({ letter, flags, width, precision }: FormatVerb, value: Value): string {
  const radix = RADIXES[letter];
  if (flags.includes("#") || (radix ? precision !== undefined : letter !== "f"))
    decline("tfmod does not know this verb");
  const given = radix ? integer(value) : numeric(value);
  const digits = radix ? Math.abs(given).toString(radix) : toFixed(Math.abs(given), precision ?? 6);
  const sign = given < 0 ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  if (flags.includes("-") && flags.includes("0")) decline("Go's versions differ on the flags - and 0 together");
  const unsigned = letter === "X" ? digits.toUpperCase() : digits;
  if (flags.includes("-")) return (sign + unsigned).padEnd(width);
  return flags.includes("0") ? sign + unsigned.padStart(width - sign.length, "0") : (sign + unsigned).padStart(width);
}

function toFixed(value: number, places: number): string {
  const [whole = "", fraction = ""] = String(value).split(".");
  checkStringLength(places);
  if (fraction.length <= places && places <= 100)
    return places === 0 ? whole : `${whole}.${fraction.padEnd(places, "0")}`;
  if (places > 100 || fraction.slice(places) === "5") decline("its rounding depends on the precision of floats");
  return value.toFixed(places);
}

function formatList(template: string, args: readonly Value[]): Value {
  // An unknown may be a list, which would set the length.
  for (const argument of args) if (!isPrimitiveType(typeOf(argument))) known(argument);
  const lengths = new Set(args.filter(isSequence).map(({ items }) => items.length));
  if (lengths.size > 1) fail("the lists differ in length");
  const [length = 1] = lengths;
  let size = 0;
  const items = Array.from({ length }, (_, index) => {
    const item = format(
      template,
      args.map((argument) => (isSequence(argument) ? (argument.items[index] as Value) : argument)),
    );
    checkItems((size += args.length + textSize(template) + (item.kind === "string" ? textSize(item.value) : 0)));
    return item;
  });
  return list(items, STRING);
}
