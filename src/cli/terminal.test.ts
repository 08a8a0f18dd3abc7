import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { Progress } from "./terminal.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function drawn(isTTY) {
  const written = [];
  const clock = vi.spyOn(Date, "now").mockReturnValue(0);
  vi.stubEnv("TERM", "xterm");
  vi.spyOn(fs, "fstatSync").mockReturnValue({ isCharacterDevice: () => true });
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write: (text) => written.push(text) });
  const progress = new Progress();
  for (const time of [999, 1000, 1050, 1200]) {
    clock.mockReturnValue(time);
    progress.show(`at ${time}`);
  }
  progress.clear();
  return written.map((text) => text.replace("\r\x1b[K", ""));
}

test("progress starts after a second, is redrawn now and then, and is cleared", () => {
  expect(drawn(true)).toEqual(["1.0s at 1000", "1.2s at 1200", ""]);
});

test("only a terminal gets progress", () => {
  expect(drawn(false)).toEqual([]);
});
