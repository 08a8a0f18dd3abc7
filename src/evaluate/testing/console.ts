import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { run, supports } from "../../../testdata/harness/toolchain.ts";
import { firstUnknown, kindHiddenBy } from "../inspect.ts";
import { sortedEntries } from "../order.ts";
import { typeOf } from "../type-of.ts";
import { hiddenPart } from "../typing.ts";
import { isMapping, isSequence, type Value } from "../value.ts";
import type { FileTexts } from "./scope.ts";

/** What the console made of an expression. */
interface ConsoleAnswer {
  /** As printed, which shows types and marks, with the strings and white space taken out. */
  shape: string;
  /** Absent if it is an error or not wholly known. */
  json?: string;
}

const FAILED = '"failed"';
const SENSITIVE = "(sensitivevalue)";

/** Evaluates all expressions in one process, in a folder that holds `files`. */
function askConsole(tool: string, expressions: readonly string[], files: FileTexts): ConsoleAnswer[] {
  const items = expressions.map((text) => {
    const json = `nonsensitive(sensitive(base64encode(jsonencode(${text}\n))))`;
    return `"@case", try([${text}\n], ${FAILED}), "@json", try(${json}, ${FAILED}),\n`;
  });
  const folder = mkdtempSync(join(tmpdir(), "tfmod-console-"));
  try {
    for (const [path, text] of Object.entries({
      ...files,
      "cases.tf": `locals {\ncases = [\n${items.join("")}]\n}\n`,
    })) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const { stdout, stderr } = run(tool, ["console", "-no-color"], { cwd: folder, input: "local.cases\n" });
    const answers = stdout.split('"@case",').slice(1).map(readAnswer);
    if (answers.length !== expressions.length) throw new Error(`${tool} console failed: ${stderr}`);
    return answers;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function readAnswer(printed: string): ConsoleAnswer {
  const [value = "", encoded = ""] = printed.split('"@json",');
  if (value.trim() === `${FAILED},`) return { shape: FAILED };
  const shape = value.replace(/<<-?(EOT_*)\n[^]*?\n *\1(?!_)|"(?:\\.|[^"\\])*"/g, "$$").replace(/\/\*.*?\*\/|\s/g, "");
  const base64 = /^\s*"([^"]*)"/.exec(encoded)?.[1];
  return { shape: shape.slice(1, -3), json: base64 && Buffer.from(base64, "base64").toString() };
}

function shapeOf(value: Value): string {
  if (value.sensitive) return SENSITIVE;
  if (value.kind === "null") {
    const kind = value.type?.kind ?? "any";
    return ["any", "tuple", "object"].includes(kind) ? "null" : `to${kind}(null)`;
  }
  if (!isSequence(value) && !isMapping(value)) return value.kind === "string" ? "$" : String(plain(value));
  const body = isSequence(value)
    ? `[${value.items.map((item) => `${shapeOf(item)},`).join("")}]`
    : `{${sortedEntries(value)
        .map(([, item]) => `$=${shapeOf(item)}`)
        .join("")}}`;
  return value.kind === "tuple" || value.kind === "object" ? body : `to${value.kind}(${body})`;
}

export function plain(value: Value): unknown {
  if (isSequence(value)) return value.items.map(plain);
  if (isMapping(value)) return Object.fromEntries([...value.entries].map(([key, item]) => [key, plain(item)]));
  if (value.kind === "null") return null;
  return "value" in value ? value.value : `<${value.kind}>`;
}

/** Whether a value claims nothing that the console contradicts. */
function agrees(value: Value, { shape, json }: ConsoleAnswer): boolean {
  const blocker = firstUnknown(value);
  if (blocker) return blocker.kind === "unknown" || shape === FAILED;
  if (json === undefined || !isDeepStrictEqual(JSON.parse(json), plain(value))) return false;
  if (value.sensitive || shape === shapeOf(value)) return true;
  return isLooselyTyped(value) && shape.split(SENSITIVE).length <= shapeOf(value).split(SENSITIVE).length;
}

function isLooselyTyped(value: Value): boolean {
  return kindHiddenBy(value) !== undefined || hiddenPart(typeOf(value)) !== undefined;
}

/** The releases whose rules the evaluator follows. */
const REFERENCE = { terraform: "1.15", tofu: "1.11" };

/** An older release lacks some functions, knows less before an apply and marks less. A value that it gives still counts. */
function agreesWithOlder(value: Value, { json }: ConsoleAnswer): boolean {
  return json === undefined || (!firstUnknown(value) && isDeepStrictEqual(JSON.parse(json), plain(value)));
}

/**
 * One line for each expression on which `evaluateOne` and the console disagree. A value may stand where the console
 * has an error in a part that tfmod does not know, as in `length([unknown])`, provided that `can` does not vouch for it.
 */
export function differences(
  tool: string,
  expressions: readonly string[],
  evaluateOne: (text: string) => Value,
  files: FileTexts,
): string[] {
  const answers = askConsole(tool, expressions, files);
  return expressions.flatMap((text, index) => {
    const [value, answer] = [evaluateOne(text), answers[index] as ConsoleAnswer];
    if (agrees(value, answer) || (answer.shape === FAILED && evaluateOne(`can(${text})`).kind === "unknown")) return [];
    if (!supports(tool, REFERENCE) && agreesWithOlder(value, answer)) return [];
    return `${text} gives ${shapeOf(value)} ${JSON.stringify(plain(value))}, not ${answer.shape} ${answer.json}`;
  });
}
