import fs from "node:fs";
import { printable } from "../report/wording.ts";

type Stream = "stdout" | "stderr";

const QUIET_MS = 1000;
const REDRAW_MS = 100;

function isTerminal(stream: Stream): boolean {
  return fs.fstatSync(stream === "stdout" ? 1 : 2).isCharacterDevice() && process[stream].isTTY;
}

export function hasColor(stream: Stream): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== "dumb" && isTerminal(stream);
}

/** Resolves once the text has been handed over, however long it is. A reader that has left, as `head` does, is fine. */
export async function print(stream: Stream, text: string): Promise<void> {
  if (text === "") return;
  await new Promise<void>((resolve, reject) => {
    // The callback gets the error too; without a listener, Node would also crash on it.
    if (process[stream].listenerCount("error") === 0) process[stream].on("error", () => {});
    process[stream].write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error || error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED") resolve();
      else reject(error);
    });
  });
}

/** One line on a terminal's stderr, once a run has passed a second. No timer could draw it, as the run never yields. */
export class Progress {
  private readonly started = Date.now();
  private next = this.started + QUIET_MS;
  private isShown = false;

  readonly show = (activity: string): void => {
    const now = Date.now();
    if (now < this.next) return;
    this.next = now + REDRAW_MS;
    if (process.env.TERM === "dumb" || !isTerminal("stderr")) return;
    const line = `${((now - this.started) / 1000).toFixed(1)}s ${printable(activity)}`;
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    this.isShown = true;
  };

  /** A line that stays, on a terminal or not. */
  readonly log = (line: string): void => {
    this.clear();
    void print("stderr", `${printable(line)}\n`);
  };

  clear(): void {
    if (this.isShown) process.stderr.write("\r\x1b[K");
    this.isShown = false;
  }
}
