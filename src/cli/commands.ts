/** The command line, from which parsing, help and completion are all made. */

export const FORMATS = ["text", "json", "sarif", "github", "markdown"] as const;
export const SHELLS = ["bash", "zsh", "fish"] as const;

/** What the shell offers for a value. */
export type Completion = "file" | "codemod" | readonly string[];

export interface Option {
  help: string;
  /** The placeholder of its value. An option without one is a switch. */
  value?: string;
  isRepeatable?: true;
  completion?: Completion;
}

export interface Command {
  summary: string;
  operands?: { usage: string; min: number; max: number; completion: Completion };
  options: Record<string, Option>;
  examples: [command: string, meaning: string][];
}

const SHARED: Record<string, Option> = {
  only: { value: "ID", isRepeatable: true, completion: "codemod", help: "run only these codemods" },
  skip: { value: "ID", isRepeatable: true, completion: "codemod", help: "leave these codemods out" },
  "var-file": { value: "FILE", isRepeatable: true, completion: "file", help: "a var file that you deploy with" },
  var: { value: "NAME=VALUE", isRepeatable: true, help: "a value that you deploy with" },
  workspace: { value: "NAME", isRepeatable: true, help: "a workspace that you deploy to" },
  state: {
    value: "[ROOT=]FILE",
    isRepeatable: true,
    completion: "file",
    help: "a state or a JSON plan; - is standard input",
  },
  applied: { value: "REF", completion: ["HEAD", "worktree"], help: "the git ref that was last applied, or worktree" },
  format: { value: "FORMAT", completion: FORMATS, help: FORMATS.join(", ") },
  config: { value: "FILE", completion: "file", help: "use this file in place of .tfmod.hcl" },
  "no-color": { help: "never use colour" },
};

const PATHS: Command["operands"] = { usage: "[paths...]", min: 0, max: Infinity, completion: "file" };

export const COMMANDS = {
  fix: {
    summary: "Rewrite the code in the given folders and files",
    operands: PATHS,
    options: {
      "dry-run": { help: "print a patch, and write nothing" },
      verify: { help: "plan before and after, and undo the fixes if the plans differ" },
      terraform: { value: "BIN", completion: "file", help: "the terraform or tofu that --verify runs" },
      "unsafe-fixes": { help: "also make fixes that add an in-place update to the plan" },
      ...SHARED,
    },
    examples: [
      ["tfmod fix --dry-run", "see the patch first"],
      ["tfmod fix infra --var-file prod.tfvars", "take the keys from these values"],
      ["terraform state pull | tfmod fix --state -", "take them from what exists"],
      ["tfmod fix --verify --format markdown", "prove it, and describe the pull request"],
    ],
  },
  check: {
    summary: "Report what fix would change, and exit with 2 if there is any",
    operands: PATHS,
    options: { strict: { help: "also fail on findings that need a person" }, ...SHARED },
    examples: [
      ["tfmod check main.tf", "this file, and what reads it"],
      ["tfmod check --applied origin/main --format github", "annotate a pull request"],
    ],
  },
  verify: {
    summary: "Pass only if a plan does nothing but move",
    operands: { usage: "<plan.json | ->", min: 1, max: 1, completion: "file" },
    options: {},
    examples: [["terraform show -json plan.out | tfmod verify -", "gate a migration in CI"]],
  },
  explain: {
    summary: "List the codemods, or print the page of one",
    operands: { usage: "[codemod]", min: 0, max: 1, completion: "codemod" },
    options: {},
    examples: [["tfmod explain count-to-for-each", "why, before and after, and refusals"]],
  },
  lsp: {
    summary: "Run the language server on standard input and output",
    options: { stdio: { help: "accepted because editors pass it" } },
    examples: [],
  },
  completion: {
    summary: "Print the completion script for a shell",
    operands: { usage: `<${SHELLS.join(" | ")}>`, min: 1, max: 1, completion: SHELLS },
    options: {},
    examples: [["source <(tfmod completion bash)", "complete in this shell"]],
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;
