import { HclFile } from "./file.ts";
import { SourceError } from "./source-error.ts";

type Parse = (path: string, text: string) => Promise<unknown>;

let loading: Promise<Parse> | undefined;

/** Throws a `SourceError` if HashiCorp's own parser rejects the text. */
export async function checkSyntax(path: string, text: string): Promise<void> {
  // hcl2json reads only the native syntax.
  if (path.endsWith(".json")) return void new HclFile(path, text).outline;
  const parse = await (loading ??= load());
  try {
    await parse("input", text);
  } catch (error) {
    const { message } = error as Error;
    // Valid HCL need not fit hcl2json's JSON form.
    if (/^(convert to HCL|marshal json):/.test(message)) return;
    // Only the summary is kept, because the detail after it can quote values.
    const found = /^parse config: .*?input:(\d+),(\d+)[-,\d]*: ([^;]*)/.exec(message);
    if (!found) throw new SourceError(path, "HashiCorp's parser could not check this file");
    throw new SourceError(path, found[3]!, { line: Number(found[1]), column: Number(found[2]) });
  }
}

/** Go's runtime defines these to start, and has no use for them afterwards. */
const START_UP_GLOBALS = ["require", "fs", "path", "Go", "__parse_terraform_config_wasm__"];

async function load(): Promise<Parse> {
  const saved = START_UP_GLOBALS.map((name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const);
  const { parse } = await import("@cdktn/hcl2json");
  await parse("input", "");
  for (const [name, descriptor] of saved) {
    if (descriptor) Object.defineProperty(globalThis, name, descriptor);
    else Reflect.deleteProperty(globalThis, name);
  }
  return parse;
}
