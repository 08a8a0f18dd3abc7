import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { codemods } from "../../codemods/index.ts";
import { render } from "./index.ts";
import { prose } from "./markdown-text.ts";
import { AWKWARD, finding, full, moveIn, options, outcome, saturated } from "./testing/samples.ts";
import { printable } from "./wording.ts";

const markdown = new MarkdownIt({ html: true, linkify: true });

test("is a pull request description", async () => {
  expect((await render("markdown", full, options)).replace(/^Why: .+/gm, "Why: ...")).toMatchInlineSnapshot(`
    "**tfmod:** 3 fixed (1 unsafe), 1 manual, 1 urgent, 1 error; 2 files changed.

    ## Before you merge

    - **Proved by a plan.**
      - \`envs/prod\`: terraform plans only 1 move and 1 declared update, beside 2 changes already pending.
    - **Unsafe.** These add to the plan, as their notes say:
      - \`aws_network_interface.a\` in \`net/main.tf:7\`
    - **Apply this first**, then shrink or destroy: the fix takes effect only once it is in the state. If the plan is empty, \`apply -refresh-only\` records it.
      - \`aws_network_interface.a\` in \`net/main.tf:7\`

    ## What changed

    ### \`count-to-for-each\`

    Why: ...

    - \`aws_iam_user.team\` in \`main.tf:7\`: Removing a name changes every later user.
      - Keys come from \`var.names\`.
    - \`aws_iam_access_key.team\` in \`main.tf:12\`: Removing a name changes every later user.

    ### \`interface-address-order\`

    Why: ...

    - \`aws_network_interface.a\` in \`net/main.tf:7\`: The order is ignored.
      - Unsafe: the plan will update \`aws_network_interface.a\` (\`private_ip_list_enabled\`) in place.

    ## Moves

    <details>
    <summary>1 move. Each object keeps its identity and takes a new address.</summary>

    | File | From | To |
    |---|---|---|
    | \`moved.tf\` | \`aws_iam_user.team[0]\` | \`aws_iam_user.team["ann"]\` |

    </details>

    ## Left as it is

    - **Urgent:** \`aws_iam_user.guests\` in \`main.tf:20\` (\`list-shifted\`): Removing a name changes every later user.
      - Next: Pass \`--applied\` HEAD.

    ## Errors

    - \`old/main.tf:3\`: unclosed block
    "
  `);
});

test("says why, in the codemod's own words", async () => {
  const { id, summary } = codemods[0]!;
  const html = markdown.render(await render("markdown", outcome({ findings: [finding({ codemod: id })] }), options));
  expect(markdown.utils.unescapeAll(html.replace(/<.*?>/g, ""))).toContain(`Why: ${summary.replaceAll("`", "")}`);
});

test("does not claim a change or a proof that was not made", async () => {
  const findings = [finding({ status: "fixable" })];
  const report = await render("markdown", outcome({ findings }), { ...options, dryRun: true });
  expect(report).toContain("## What would change");
  expect(report).toContain("No plan was run.");
});

test("says which deployments were not planned", async () => {
  const report = await render("markdown", { ...full, unverified: ["prod, as Terragrunt runs it."] }, options);
  expect(report).toContain("- **Proved only in part.**\n  - Not verified: prod, as Terragrunt runs it.\n");
});

test("fits GitHub's limit, and keeps the short sections whole", async () => {
  const state = Array.from({ length: 20_000 }, (_, i) =>
    moveIn("/repo/m.tf", { block: "a", key: i }, { block: "a", key: `名${i}` }),
  );
  const findings = [...full.findings, finding({ fix: { edits: [], state } })];
  const report = await render("markdown", { ...full, findings }, options);
  expect(Buffer.byteLength(report)).toBeLessThanOrEqual(65_536);
  const rows = report.match(/^\| `/gm)!.length;
  expect(rows).toBeGreaterThan(1000);
  expect(report).toContain(`${20_001 - rows} more did not fit`);
  for (const kept of ["Apply this first", "list-shifted", "unclosed block"]) expect(report).toContain(kept);
});

test.each(AWKWARD)("%j stays text", async (text) => {
  const htmlOf = async (text: string) => markdown.render(await render("markdown", saturated(text), options));
  const tags = (html: string) => html.match(/<(?!\/?code>).*?>/g);
  const html = await htmlOf(text);
  expect(tags(html)).toEqual(tags(await htmlOf("plain")));
  // GitHub looks for mentions, issues, emoji and formulas everywhere but in code.
  expect(html.replace(/<code>.*?<\/code>/g, "")).not.toMatch(/[@#$]|:\w+:/);
  const shown = markdown.utils.escapeHtml(printable(text));
  expect(html).toContain(`<td><code>${shown}</code></td>`);
  expect(html.replace(/<\/?code>/g, "")).toContain(`Key ${shown} here.`);
});

test("sets a command in a next step as one piece of code", () => {
  expect(prose("Run tfmod fix --defer-moves, and then tfmod moves in each deployment.")).toBe(
    "Run `tfmod fix --defer-moves`, and then `tfmod moves` in each deployment.",
  );
  expect(prose("Run terraform state pull | tfmod fix --state -, or not.")).toMatch(
    /^Run <code>[^ ]+<\/code>, or not.$/,
  );
});

test("does not send the rename of an output to tfmod verify, which fails on a changed output", async () => {
  const renamed = finding({ fix: { edits: [], renamedOutput: { module: undefined as never, from: "a", to: "b" } } });
  const text = await render("markdown", outcome({ findings: [renamed] }), options);
  expect(text).toContain("should hold nothing new but the name of a root's output.");
});
