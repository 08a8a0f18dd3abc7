import { SourceError } from "../hcl/source-error.ts";
import type { Log } from "./baseline.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs `work`, and then `cleanUp` however that ends. A signal still ends the process, once it has cleaned up. */
export async function withCleanUp<T>(work: () => Promise<T>, cleanUp: () => void, log: Log): Promise<T> {
  const finish = (): void => {
    try {
      cleanUp();
    } finally {
      process.off("exit", finish);
      for (const signal of SIGNALS) process.off(signal, interrupt);
    }
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    try {
      finish();
    } catch (error) {
      log(error instanceof SourceError ? `${error.path}: ${error.message}` : String(error));
    }
    process.kill(process.pid, signal);
  };
  process.on("exit", finish);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work();
  } finally {
    finish();
  }
}
