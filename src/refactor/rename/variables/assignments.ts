import { attributeOf } from "../../../hcl/access.ts";
import { sourceOf } from "../../../terraform/config/call-source.ts";
import type { TestFile } from "../../../terraform/deployments/test-files.ts";
import type { Occurrences } from "../occurrences.ts";
import { findInInputs } from "./terragrunt-inputs.ts";
import { findTestVariables } from "./test-variables.ts";
import { findInConfiguration, findInVarFiles } from "./var-files.ts";

function findArguments(found: Occurrences): void {
  for (const call of found.module.project.calls.callersOf(found.module)) {
    for (const { file, block } of call.module.definitionsOf(call.address)) {
      // An argument may also stand in the escape block, `_ { }`.
      for (const body of [block, ...block.blocks.filter(({ type }) => type === "_")]) {
        const argument = attributeOf(body, found.name);
        if (argument) found.addFirst(file, argument);
      }
    }
    if (call.twin && sourceOf(call.twin) !== sourceOf(call)) {
      const problem = "calls another module than its .tofu twin does";
      found.refuseAt(call.twin.file, call.twin.range, problem, "Give both calls the same source.");
    }
  }
}

/** Finds what gives a variable its value. */
export function findAssignments(found: Occurrences, tests: readonly TestFile[]): void {
  findArguments(found);
  const varFiles = findInVarFiles(found);
  findInConfiguration(found);
  findInInputs(found);
  for (const test of tests) findTestVariables(found, test, varFiles);
}
