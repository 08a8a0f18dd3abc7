import { isUtf8 } from "node:buffer";
import { checkItems } from "../limits.ts";
import { list } from "../type-of.ts";
import { STRING } from "../typing.ts";
import { object, string, type Value } from "../value.ts";
import { decline, fail, fixed, type FunctionTable } from "./define.ts";
import { library } from "./libraries.ts";
import { text } from "./readers.ts";

export const encodingFunctions: FunctionTable = {
  base64encode: fixed([text], (value) => string(Buffer.from(value).toString("base64"))),
  base64decode: fixed([text], (value) => string(decodeUtf8(decodeBase64(value)))),
  textencodebase64: fixed([text, text], (value, name) => string(Buffer.from(value, encoding(name)).toString("base64"))),
  textdecodebase64: fixed([text, text], (value, name) => {
    const bytes = decodeBase64(value);
    const decoded = bytes.toString(encoding(name));
    const clean = !/[\ufffd\ufeff\p{Surrogate}]/u.test(decoded) && Buffer.from(decoded, encoding(name)).equals(bytes);
    return clean ? string(decoded) : decline("the bytes are not plain text in that encoding");
  }),
  urlencode: fixed([text], urlencode),
  csvdecode: fixed([text], csvdecode),
};

function encoding(name: string): BufferEncoding {
  if (name === "UTF-8") return "utf8";
  return name === "UTF-16LE" ? "utf16le" : decline("tfmod knows only UTF-8 and UTF-16LE");
}

/** Node skips whatever is not Base64, where Go skips only line ends. */
function decodeBase64(value: string): Buffer {
  const compact = value.replace(/[\r\n]/g, "");
  const valid = compact.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(compact);
  return valid ? Buffer.from(compact, "base64") : fail("the text is not valid Base64");
}

function decodeUtf8(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : fail("the bytes are not valid UTF-8");
}

function urlencode(value: string): Value {
  const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return string(
    encodeURIComponent(Buffer.from(value).toString())
      .replace(/[!'()*]/g, escape)
      .replaceAll("%20", "+"),
  );
}

function csvdecode(source: string): Value {
  checkItems(source.replace(/[^,\n]/g, "").length);
  if (/\r(?!\n)/.test(source)) decline("the text has a carriage return that ends no line");
  let rows: string[][];
  try {
    const options = { skip_empty_lines: true, record_delimiter: "\n" };
    rows = library("csv-parse/sync").parse(source.replaceAll("\r\n", "\n"), options);
  } catch (error) {
    if (error instanceof library("csv-parse/sync").CsvError) decline("its argument is not valid CSV");
    throw error;
  }
  const [names = fail("there is no header line"), ...records] = rows;
  if (new Set(names).size < names.length) fail("two columns have the same name");
  return list(
    records.map((record) => object(names.map((name, index) => [name, string(record[index] ?? "")]))),
    { kind: "object", attributes: new Map(names.map((name) => [name, STRING])) },
  );
}
