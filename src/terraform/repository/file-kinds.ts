/** Terraform skips hidden files and editors' leftovers. */
const LOADED = /^(?!\.)(?!#.*#$)/;

export function isConfigFile(name: string): boolean {
  return /\.(tf|tofu)(\.json)?$/.test(name) && LOADED.test(name);
}

export function isOverrideFile(name: string): boolean {
  return /(^|[_/\\])override\.(tf|tofu)(\.json)?$/.test(name);
}

export function isTestFile(name: string): boolean {
  return /\.(tf|tofu)(test|mock)\.(hcl|json)$/.test(name);
}

export function isVarFile(name: string): boolean {
  return /\.tfvars(\.json)?$/.test(name);
}

/** The var files that Terraform loads unasked, weakest first. */
export function autoVarFiles(sortedNames: readonly string[]): string[] {
  return [
    ...["terraform.tfvars", "terraform.tfvars.json"].filter((name) => sortedNames.includes(name)),
    ...sortedNames.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)),
  ];
}

/** The name of the file that hides this one from OpenTofu. */
export function tofuTwin(name: string): string | undefined {
  return /\.tf(\.json)?$/.test(name) ? name.replace(/\.tf(\.json)?$/, ".tofu$1") : undefined;
}

/** Whether a file is in HCL's native or JSON syntax: configuration, a var file, a test or Terragrunt's. */
export function isHclFile(name: string): boolean {
  return isConfigFile(name) || isVarFile(name) || isTestFile(name) || /\.hcl(\.json)?$/.test(name);
}

/** The only files that tfmod ever writes: HCL, and the script that sweeps up load balancers. */
export function isWritableKind(name: string): boolean {
  return isHclFile(name) || /sweep.*\.sh$/.test(name);
}

/** The file that makes a folder a Terragrunt unit. */
export const UNIT_FILE = "terragrunt.hcl";

export function isUnitFile(name: string): boolean {
  return name === UNIT_FILE || name === `${UNIT_FILE}.json`;
}
