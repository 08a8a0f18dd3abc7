import { expect } from "vitest";
import { run, tools } from "./toolchain.ts";

export const hasTerragrunt = tools.includes("terraform") && run("terragrunt", ["--version"]).status === 0;

export const unit = (source: string, state: string, rest = "") => `terraform {
  source = "${source}"
}

remote_state {
  backend  = "local"
  config   = { path = "${state}" }
  generate = { path = "backend.tf", if_exists = "overwrite" }
}

${rest}
`;

export function terragrunt(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = run("terragrunt", ["run", "--tf-forward-stdout", "--", ...args, "-no-color"], {
    cwd,
  });
  expect(status, stderr).toBe(0);
  return stdout;
}
