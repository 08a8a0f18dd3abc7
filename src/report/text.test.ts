import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { SourceError } from "../hcl/source-error.ts";
import { render } from "./index.ts";
import { AWKWARD, cwd, finding, full, options, outcome, saturated } from "./testing/samples.ts";
import { renderError } from "./text.ts";

test("shows findings, errors, proofs, advice and a summary", async () => {
  expect(await render("text", full, options)).toMatchInlineSnapshot(`
    "main.tf:7: count-to-for-each: aws_iam_user.team (fixed)
      Removing a name changes every later user.
      7 | count = length(var.names)
      - Keys come from var.names.

    main.tf:12: count-to-for-each: aws_iam_access_key.team (fixed)
      Removing a name changes every later user.
      12 | count = length(var.names)

    net/main.tf:7: interface-address-order: aws_network_interface.a (fixed, unsafe, apply first)
      The order is ignored.
      7 | private_ips = var.addresses
      - Unsafe: the plan will update aws_network_interface.a (private_ip_list_enabled) in place.

    main.tf:20: count-to-for-each: aws_iam_user.guests (manual: list-shifted, urgent)
      Removing a name changes every later user.
      20 | count = length(var.names)
      - Next: Pass --applied HEAD.

    old/main.tf:3:1: error: unclosed block

    Verified envs/prod: terraform plans only 1 move and 1 declared update, beside 2 changes already pending.

    New, and to be committed with the rest: moved.tf
    Apply this first, then shrink or destroy: the fix takes effect only once it is in the state. If the plan is empty, \`apply -refresh-only\` records it.
    3 fixed (1 unsafe), 1 manual, 1 urgent, 1 error; 2 files changed.
    "
  `);
});

test("colour adds nothing but colour", async () => {
  const coloured = await render("text", full, { ...options, color: true });
  expect(coloured).toContain("\u001b[");
  expect(stripVTControlCharacters(coloured)).toBe(await render("text", full, options));
});

test("the summary fits the command", async () => {
  const fixable = outcome({ findings: [finding({ status: "fixable" })], changes: full.changes });
  expect(await render("text", outcome(), options)).toBe("Nothing to fix.\n");
  expect(await render("text", fixable, { ...options, dryRun: true })).toMatch(
    /\n\n1 fixable; 2 files would change.\n$/,
  );
  expect(await render("text", fixable, { ...options, command: "check" })).toMatch(/\n1 fixable. Run `tfmod fix`.\n$/);
});

test("says how to apply a patch that leaves the working directory", async () => {
  const report = await render("text", full, { ...options, cwd: "/repo/net", dryRun: true });
  expect(report).toContain("2 files outside this folder, so it needs `git apply --unsafe-paths`");
});

test("cuts a very long line short, between characters", async () => {
  const report = await render("text", outcome({ findings: [finding({ excerpt: "a" + "😀".repeat(5000) })] }), options);
  expect(report).toContain(`7 | a${"😀".repeat(159)}...\n`);
});

test("an error names its file, or the option that it is about", () => {
  expect(renderError(new SourceError("/a.tf", "bad", { line: 1, column: 2 }), cwd)).toBe("../a.tf:1:2: error: bad");
  expect(renderError(new SourceError("--only", "bad"), cwd)).toBe("--only: error: bad");
});

test.each(AWKWARD)("%j adds no line and drives no terminal", async (text) => {
  const lines = (await render("text", saturated(text), options)).split("\n");
  expect(lines).toHaveLength((await render("text", saturated("plain"), options)).split("\n").length);
  expect(lines.join("")).not.toMatch(/[\p{Cc}\u202e]/u);
});
