import { expect, test } from "vitest";
import { render } from "./index.ts";
import { AWKWARD, full, options, saturated } from "./testing/samples.ts";

test("has findings, errors, each move once, and a summary", async () => {
  const report = JSON.parse(await render("json", full, options));
  expect(report).toMatchObject({
    findings: [
      { codemod: "count-to-for-each", file: "main.tf", line: 7, address: "aws_iam_user.team", status: "fixed" },
      { address: "aws_iam_access_key.team", unsafe: false, applyFirst: false, urgent: false },
      { file: "net/main.tf", unsafe: true, applyFirst: true, updates: [{ address: "aws_network_interface.a" }] },
      { status: "manual", reason: "list-shifted", nextStep: "Pass --applied HEAD.", urgent: true },
    ],
    errors: [{ file: "old/main.tf", line: 3, column: 1, message: "unclosed block" }],
    moves: [{ file: "moved.tf", from: "aws_iam_user.team[0]", to: 'aws_iam_user.team["ann"]' }],
    files: ["main.tf", "moved.tf"],
    proofs: full.proofs,
    summary: { fixed: 3, fixable: 0, manual: 1, unsafe: 1, urgent: 1, errors: 1, moves: 1, files: 2 },
  });
});

test.each(AWKWARD)("%j comes back as it was", async (text) => {
  const report = await render("json", saturated(text), options);
  expect(report).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(JSON.parse(report).moves).toEqual([{ file: `${text}.tf`, from: text, to: text }]);
});
