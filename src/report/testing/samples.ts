import path from "node:path";
import type { Finding, Outcome } from "../../engine/outcome.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { Fix } from "../../refactor/fix.ts";
import type { AddressStep } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { RenderOptions } from "../options.ts";

export const cwd = "/repo";
export const options: RenderOptions = { cwd, command: "fix", dryRun: false, color: false, changesOf: () => [] };

export function finding(fields: Partial<Finding> = {}): Finding {
  return {
    codemod: "count-to-for-each",
    file: "/repo/main.tf",
    ...{ line: 7, column: 3, endLine: 7, endColumn: 28 },
    excerpt: "  count = length(var.names)",
    address: "aws_iam_user.team",
    status: "fixed",
    message: "Removing a name changes every later user.",
    notes: [],
    isUrgent: false,
    ...(fields.status === "manual" ? {} : { fix: { edits: [] } }),
    ...fields,
  };
}

export function outcome(fields: Partial<Outcome> = {}): Outcome {
  return { findings: [], errors: [], changes: [], ...fields };
}

/** A move whose `moved` block goes to this file. */
export function moveIn(file: string, from: AddressStep, to: AddressStep) {
  const movesFile = () => path.basename(file);
  const project = { files: { list: () => ({ files: [] }) }, inventory: { hclFiles: [] }, options: { movesFile } };
  return {
    kind: "move",
    module: { project, dir: path.dirname(file), files: [{ path: file }] },
    from: [from],
    to: [to],
  };
}

const shared: Fix = {
  edits: [],
  state: [moveIn("/repo/moved.tf", { block: "aws_iam_user.team", key: 0 }, { block: "aws_iam_user.team", key: "ann" })],
};
const resource = { address: "aws_network_interface.a" } as Declaration;

/** One of everything. */
export const full = outcome({
  findings: [
    finding({ fix: shared, notes: ["Keys come from var.names."] }),
    finding({ fix: shared, address: "aws_iam_access_key.team", line: 12, endLine: 12 }),
    finding({
      codemod: "interface-address-order",
      address: resource.address,
      file: "/repo/net/main.tf",
      excerpt: "  private_ips = var.addresses",
      message: "The order is ignored.",
      fix: { edits: [], applyFirst: true, updates: [{ resource, arguments: ["private_ip_list_enabled"] }] },
    }),
    finding({
      ...{ status: "manual", reason: "list-shifted", nextStep: "Pass --applied HEAD.", isUrgent: true },
      ...{ address: "aws_iam_user.guests", line: 20, endLine: 22 },
    }),
  ],
  errors: [new SourceError("/repo/old/main.tf", "unclosed block", { line: 3, column: 1 })],
  changes: [
    { path: "/repo/main.tf", before: "a\n", after: "b\n" },
    { path: "/repo/moved.tf", before: undefined, after: "c\n" },
  ],
  proofs: [{ deployment: "envs/prod", tool: "terraform", moves: 1, updates: 1, pending: 2 }],
});

/** Text that some format could take for its own syntax. */
export const AWKWARD = [
  'a"b',
  "${x}",
  "{0}",
  "a\n::error::b",
  "a\r\n# b",
  "a|b",
  "a\\|b",
  "a`b``c",
  "50%0A,x=1",
  "<img src=x>",
  "<!--",
  "&amp;",
  "@team/all",
  "#12",
  "*a* _b_ ~~c~~ $d$",
  "[a](b)",
  "www.example.invalid",
  ":tada:",
  "\u001b[2J\u009b2J",
  "\u202eab",
  "名前 😀",
];

/** An outcome with the text in every place that users' text can reach. */
export function saturated(text: string): Outcome {
  const file = `/repo/${text}.tf`;
  const said = { file, address: `a.b[${text}]`, excerpt: text, message: `Key ${text} here.`, notes: [text] };
  return outcome({
    findings: [
      finding({
        ...said,
        status: "fixable",
        fix: { edits: [], state: [moveIn(file, { block: text }, { block: text })] },
      }),
      finding({ ...said, status: "manual", reason: "odd-key", nextStep: text }),
    ],
    errors: [new SourceError(file, text)],
    proofs: [{ deployment: text, tool: "tofu", moves: 1, updates: 0, pending: 0 }],
  });
}
