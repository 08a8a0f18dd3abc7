import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { HclFile } from "./file.ts";
import { SourceError } from "./source-error.ts";

let thread: { worker: Worker; crash: Promise<never> } | undefined;

/** Starts HashiCorp's parser, which is slow to load. A thread of its own lets tfmod work meanwhile, and keeps Go's globals. */
export function startReferenceParser(): NonNullable<typeof thread> {
  if (thread) return thread;
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(new URL("../../dist/js/reference-parser-worker.cjs", import.meta.url), { execArgv: [] });
  const crash = new Promise<never>((_, reject) => {
    worker.on("error", reject).on("exit", () => reject(new Error("HashiCorp's parser stopped")));
  });
  // A crash is reported by the checks that wait for the thread, and a later check starts a new one.
  crash.catch(() => (thread = undefined));
  worker.unref();
  return (thread = { worker, crash });
}

async function complaintAbout(text: string): Promise<string | undefined> {
  const { worker, crash } = startReferenceParser();
  const { MessageChannel } = process.getBuiltinModule("node:worker_threads");
  const { port1, port2: port } = new MessageChannel();
  worker.postMessage({ text, port }, [port]);
  const [message] = await Promise.race([once(port1, "message"), crash]).finally(() => port1.close());
  return message;
}

/** Throws a `SourceError` if HashiCorp's own parser rejects the text. */
export async function checkSyntax(path: string, text: string): Promise<void> {
  // hcl2json reads only the native syntax.
  if (path.endsWith(".json")) return void new HclFile(path, text).outline;
  const message = await complaintAbout(text);
  // Valid HCL need not fit hcl2json's JSON form.
  if (message === undefined || /^(convert to HCL|marshal json):/.test(message)) return;
  // Only the summary is kept, because the detail after it can quote values.
  const found = /^parse config: .*?input:(\d+),(\d+)[-,\d]*: ([^;]*)/.exec(message);
  if (!found) throw new SourceError(path, "HashiCorp's parser could not check this file");
  throw new SourceError(path, found[3]!, { line: Number(found[1]), column: Number(found[2]) });
}
