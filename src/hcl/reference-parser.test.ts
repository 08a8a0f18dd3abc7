import { expect, test } from "vitest";
import { checkSyntax } from "./reference-parser.ts";

test("leaves no globals or signal handlers behind", async () => {
  const state = () => [Object.keys(globalThis), process.listenerCount("SIGINT"), process.listenerCount("SIGTERM")];
  const before = state();
  await checkSyntax("main.tf", "a = 1");
  expect(state()).toEqual(before);
});

test("gives the position and cause, and no value", async () => {
  await expect(checkSyntax("main.tf", 'a = 1\nb = ["secret" 2]')).rejects.toMatchObject({
    path: "main.tf",
    message: "Missing item separator",
    position: { line: 2, column: 15 },
  });
});

test.each(['a "b" {}\na {}\n', "\ufeffa = 1e400\r\n"])("accepts valid HCL that JSON cannot hold %#", async (text) => {
  await expect(checkSyntax("main.tf", text)).resolves.toBeUndefined();
});

test("checks JSON as JSON", async () => {
  await expect(checkSyntax("main.tf.json", "{}")).resolves.toBeUndefined();
  await expect(checkSyntax("main.tf.json", "a = 1")).rejects.toThrow("invalid JSON");
});
