// The thread that runs hcl2json. It answers each text on the port that came with it: with the error, or with nothing.
import { type MessagePort, parentPort } from "node:worker_threads";
import { parse } from "@cdktn/hcl2json";

parentPort!.on("message", ({ text, port }: { text: string; port: MessagePort }) => {
  parse("input", text).then(
    () => port.postMessage(undefined),
    (error: Error) => port.postMessage(error.message),
  );
});
