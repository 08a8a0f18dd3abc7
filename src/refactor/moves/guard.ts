import { quote } from "../../hcl/quote.ts";
import { type Address, formatAddress } from "../../terraform/address/address.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import { Module } from "../../terraform/config/module.ts";
import type { Assumption, KeysOutput, StateChange } from "../fix.ts";
import { listed } from "../wording.ts";

const GUARD_NAME = "tfmod_guard";

export const KEYS_OUTPUT_PREFIX = "tfmod_keys_";

/** Whether a block, as in `terraform_data.tfmod_guard_1a2b3c`, is a guard. */
export function isGuard(block: string): boolean {
  return block.startsWith(`terraform_data.${GUARD_NAME}`);
}

export function isGuardAt(address: Address): boolean {
  return isGuard(address.at(-1)?.block ?? "");
}

export function guardsIn(module: Module): Declaration[] {
  return module.declarations("resource").filter(({ address }) => isGuard(address));
}

/**
 * A guard that has been applied passes any values, so each migration needs one of its own. A name that is made from
 * the moves is never that of a guard which some state still holds, even after `tfmod prune`.
 */
export function guardName(module: Module, changes: readonly StateChange[]): string {
  const lines = changes.map((change) =>
    change.kind === "move" ? [change.from, change.to].map(formatAddress).join(" ") : change.block,
  );
  const { createHash } = process.getBuiltinModule("node:crypto");
  const taken = guardsIn(module).map(({ name }) => name);
  const hash = createHash("sha256")
    .update([...lines, ...taken].sort().join("\n"))
    .digest("hex");
  return `${GUARD_NAME}_${hash.slice(0, 6)}`;
}

function indent(text: string): string {
  return text.replace(/^/gm, "  ");
}

function combined(name: "alltrue" | "anytrue", conditions: readonly string[]): string {
  const distinct = [...new Set(conditions)];
  if (distinct.length < 2) return distinct[0] ?? "false";
  return `${name}([\n${distinct.map((condition) => `${indent(condition)},\n`).join("")}])`;
}

export function isClosed(assumptions: readonly Assumption[]): boolean {
  return assumptions.some(({ cases }) => cases.length === 0);
}

export function inputsOf(assumptions: readonly Assumption[]): string[] {
  return [...new Set(assumptions.flatMap(({ inputs }) => inputs))];
}

function errorMessage(name: string, assumptions: readonly Assumption[]): string {
  const problem = isClosed(assumptions)
    ? `The instances of ${listed(assumptions.map(({ block }) => block))} have new addresses, and this deployment's state has not been moved.`
    : `These moves were written for other values of ${listed(inputsOf(assumptions))} than this deployment has.`;
  const isCalled = assumptions.some(({ module }) => module.project.calls.callersOf(module).length > 0);
  return (
    `${problem} Run tfmod moves --script with this deployment's values, and then the script that it prints. ` +
    `If the deployment is new, run: terraform import terraform_data.${name} new` +
    (isCalled ? " (in a called module, put the module's address before terraform_data)" : "")
  );
}

/** The resource that stops the plan unless the assumptions hold. It stores one bit: this deployment got past the moves. */
export function formatGuard(name: string, assumptions: readonly Assumption[]): string {
  const required = isClosed(assumptions) ? [] : assumptions.map(({ cases }) => combined("anytrue", cases));
  // Blocks over one list differ only in whether the list may fail to evaluate.
  const attempted = new Set(required.map((one) => `try(${one}, false)`));
  const condition = combined(
    "alltrue",
    required.filter((one) => !attempted.has(one)),
  );
  const isTested = assumptions.some(({ tests }) => tests.length > 0);
  const purpose = isClosed(assumptions)
    ? "Stops the plan until this deployment's state has been moved."
    : "Stops the plan in a deployment that the moves were not written for.";
  return `# ${purpose}
# It does nothing once it is in the state. tfmod prune removes it.
resource "terraform_data" "${name}" {
${indent(`input = ${isTested ? `!var.${name} || ${condition}` : condition}`)}

  lifecycle {
    ignore_changes = [input]

    postcondition {
      condition     = self.input != false
      error_message = ${quote(errorMessage(name, assumptions))}
    }
  }
}`;
}

/** Tests plan from empty state with values of their own, so they switch the guard off through this variable. */
export function formatGuardSwitch(name: string): string {
  return `variable "${name}" {
  description = "Tests, which have no state to move, set this to false."
  type        = bool
  default     = true
}`;
}

export function formatKeysOutput({ name, value }: KeysOutput): string {
  return `output "${name}" {
  description = "The keys that a caller's guard checks. tfmod prune removes this output."
  value       = ${value}
}`;
}
