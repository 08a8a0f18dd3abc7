import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { runCommand } from "../../testdata/harness/command.ts";
import { repositoryOf } from "../../testdata/harness/tree.ts";
import { SourceError } from "../hcl/source-error.ts";
import { render } from "./index.ts";
import { AWKWARD, finding, options, outcome } from "./testing/samples.ts";

const refusal = (dir: string, name: string, fields = {}) =>
  finding({
    status: "manual",
    reason: "unseen-inputs",
    file: `/repo/${dir}/main.tf`,
    address: `aws_iam_user.${name}`,
    message: `aws_iam_user.${name} is tied to positions in a list, and cannot be keyed: ${"a long cause, ".repeat(12)}.`,
    why: "its keys depend on var.names",
    nextStep: "Give the deployed values.",
    flags: ["--verify"],
    ...fields,
  });

const findings = [
  refusal("my iam", "a"),
  refusal("my iam", "b", { why: "its keys depend on var.guests" }),
  refusal("my iam", "c"),
  refusal("net", "d", {
    reason: "unread-module",
    message: "It needs a module.",
    flags: undefined,
    rootToInit: "/repo/prod",
  }),
];

test("groups refusals by module and cause, each group with one command", async () => {
  const given = { ...options, command: "check", inputFlags: ["--var-file", "prod.tfvars"] };
  expect(await render("text", outcome({ findings }), given)).toMatchInlineSnapshot(`
    "my iam: count-to-for-each: 3 blocks (manual: unseen-inputs)
      Cause: its keys depend on var.names.
        my iam/main.tf:7: aws_iam_user.a
        my iam/main.tf:7: aws_iam_user.c
      Cause: its keys depend on var.guests.
        my iam/main.tf:7: aws_iam_user.b
      - Next: Give the deployed values.
        tfmod fix 'my iam' --var-file prod.tfvars --verify

    net/main.tf:7: count-to-for-each: aws_iam_user.d (manual: unread-module)
      It needs a module.
      7 | count = length(var.names)
      - Next: Give the deployed values.
        terraform -chdir=prod init

    Like findings are grouped. \`--verbose\` lists each in full.
    Manual, by reason: 3 unseen-inputs, 1 unread-module.
    4 manual.
    "
  `);
  expect(await render("markdown", outcome({ findings }), given)).toMatchInlineSnapshot(`
    "**tfmod:** 4 manual.

    ## Left as it is

    - 3 blocks in \`my iam\` (\`unseen-inputs\`)
      - Cause: its keys depend on \`var.names\`.
        - \`aws_iam_user.a\` in \`my iam/main.tf:7\`
        - \`aws_iam_user.c\` in \`my iam/main.tf:7\`
      - Cause: its keys depend on \`var.guests\`.
        - \`aws_iam_user.b\` in \`my iam/main.tf:7\`
      - Next: Give the deployed values.
      - \`tfmod fix 'my iam' --var-file prod.tfvars --verify\`
    - \`aws_iam_user.d\` in \`net/main.tf:7\` (\`unread-module\`): It needs a module.
      - Next: Give the deployed values.
      - \`terraform -chdir=prod init\`

    Manual, by reason: 3 unseen-inputs, 1 unread-module.
    "
  `);
});

test("--verbose and JSON have every finding", async () => {
  const text = await render("text", outcome({ findings }), { ...options, verbose: true });
  for (const { message } of findings) expect(text).toContain(message);
  const json = JSON.parse(await render("json", outcome({ findings }), options));
  expect([json.findings.length, json.reasons]).toEqual([4, { "unseen-inputs": 3, "unread-module": 1 }]);
});

const NOTE = "The sweep deletes load balancers.";

test.each([1, 20, 136].flatMap((modules) => ["text", "markdown"].map((format) => [format, modules])))(
  "a %s report on 136 findings in %s modules fits in 15 KB, with all that is urgent",
  async (format, modules) => {
    const many = Array.from({ length: 135 }, (_, at) => {
      const one = refusal(`terraform/environments/production-${at % modules}`, `user_${at}`, {
        reason: `reason-${at % 7}`,
        why: `its keys depend on var.names_${at}, ${"a long cause, ".repeat(12)}`,
        nextStep: `Set var.names_${at}.`,
      });
      return at % 3 ? one : finding({ file: one.file, address: one.address, message: one.message, notes: [NOTE] });
    });
    const urgent = refusal("last", "shifted", { isUrgent: true, message: "The list has shifted." });
    const errors = Array.from({ length: 599 }, (_, at) => new SourceError(`/repo/${at}.tf`, "unclosed block"));
    const report = await render(format, outcome({ findings: [...many, urgent], errors }), options);
    expect(Buffer.byteLength(report)).toBeLessThanOrEqual(15_000);
    for (const text of ["The list has shifted.", NOTE, "45 fixed, 91 manual, 1 urgent, 599 errors", "14 reason-1"]) {
      expect(report).toContain(text);
    }
  },
);

test("does not call a partly fixed block fixed", async () => {
  const partly = outcome({ findings: [finding({ isPartial: true }), finding({ line: 9 })] });
  expect(await render("text", partly, options)).toMatch(/team \(partly fixed\)[^]*\n1 fixed, 1 partly fixed;/);
  expect(await render("markdown", partly, options)).toMatch(
    /Only partly fixed.*\n {2}- `aws_iam_user.team` in `main.tf:7`\n\n## What/,
  );
});

test("a refactoring has words of its own", async () => {
  const pruning = { ...options, refactoring: { id: "prune", leftoverReasons: ["still-needed"] } };
  const some = [finding(), refusal("a", "a", { reason: "still-needed" }), refusal("a", "b")];
  expect(await render("text", outcome({ findings: some }), pruning)).toMatch(
    /\n1 done, 1 left, 1 refused; no file changed.\n$/,
  );
  expect(await render("text", outcome(), pruning)).toBe("Nothing to prune.\n");
});

test.each(AWKWARD)("%j stays text in a group", async (awkward) => {
  const report = (format, text: string) => {
    const fields = { why: `of ${text}`, nextStep: text, notes: [text] };
    const group = [refusal(text, text, fields), refusal(text, "b", fields)];
    return render(format, outcome({ findings: group }), { ...options, inputFlags: [text] });
  };
  const lines = (await report("text", awkward)).split("\n");
  expect(lines).toHaveLength((await report("text", "plain")).split("\n").length);
  expect(lines.join("")).not.toMatch(/[\p{Cc}\u202e]/u);
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const tags = async (text: string) => markdown.render(await report("markdown", text)).match(/<(?!\/?code>).*?>/g);
  expect(await tags(awkward)).toEqual(await tags("plain"));
});

test("many alike errors read as one, and a few are each shown", async () => {
  const missing = ["a", "a", "b", "b", "c"].map(
    (dir, at) => new SourceError(`/repo/${dir}/${at}.tf`, `module.m${at}: no folder ../lib/m${at}`),
  );
  const errors = [...missing, ...["x", "y"].map((name) => new SourceError(`/repo/${name}.tf`, "unclosed block"))];
  expect(await render("text", outcome({ errors }), options)).toMatchInlineSnapshot(`
    "a/0.tf: error: module.m0: no folder ../lib/m0
      and 4 more like it, in a, b and c
    x.tf: error: unclosed block
    y.tf: error: unclosed block

    To pass over code that is not deployed, such as fixtures, add it to \`exclude\` in .tfmod.hcl.
    Like findings are grouped. \`--verbose\` lists each in full.
    7 errors; no file changed.
    "
  `);
  expect(await render("markdown", outcome({ errors }), options)).toContain(
    "\n  - and 4 more like it, in `a`, `b` and `c`\n",
  );
  expect((await render("text", outcome({ errors }), { ...options, verbose: true })).match(/error:/g)).toHaveLength(7);
});

test("many causes that differ only in the input are given once", async () => {
  const many = [..."abcde"].map((name) => refusal("m", name, { why: `its keys depend on var.${name}s in envs/prod` }));
  expect(await render("text", outcome({ findings: many }), options)).toMatchInlineSnapshot(`
    "m: count-to-for-each: 5 blocks (manual: unseen-inputs)
      For example: its keys depend on var.as in envs/prod.
        m/main.tf:7: aws_iam_user.a (var.as)
        m/main.tf:7: aws_iam_user.b (var.bs)
        m/main.tf:7: aws_iam_user.c (var.cs)
        m/main.tf:7: aws_iam_user.d (var.ds)
        m/main.tf:7: aws_iam_user.e (var.es)
      - Next: Give the deployed values.

    Like findings are grouped. \`--verbose\` lists each in full.
    Manual, by reason: 5 unseen-inputs.
    5 manual; no file changed.
    "
  `);
});

test("check groups many alike fixes, and says what each partial one leaves", async () => {
  const blocks = [..."abcde"].map(
    (name) =>
      `resource "aws_iam_user" "${name}" {\n  count = length(local.names)\n  name = local.names[count.index]\n  path_${name} = local.paths[count.index]\n}\n`,
  );
  const cwd = repositoryOf({
    "main.tf": `locals {\n  names = ["x", "y"]\n  paths = ["/", "/"]\n}\n${blocks.join("")}`,
  });
  const { stdout } = await runCommand(["check"], cwd);
  expect(stdout).toContain("5 blocks (partly fixable)");
  for (const name of "abcde") expect(stdout).toMatch(new RegExp(`For aws_iam_user.${name}: Still .*: path_${name}\\.`));
  expect((await runCommand(["fix"], cwd)).stdout.match(/\(partly fixed\)/g)).toHaveLength(5);
});
