import { expect, test } from "vitest";
import { counted, fixIn, variable } from "../../../codemods/count-to-for-each/testing/outcome.ts";
import { repositoryOf } from "../../../testdata/harness/tree.ts";

const MODULE = variable("zones", 'default = ["a"]') + counted("length(var.zones)", "var.zones[count.index]");
const INPUTS = 'inputs = {\n  zones = ["a", “b”]\n}\n';

test.each([
  ["beside its code", { "live/main.tf": MODULE, "live/terragrunt.hcl": INPUTS }],
  ["with a source", { "m/main.tf": MODULE, "live/terragrunt.hcl": `${INPUTS}terraform {\n  source = "../m"\n}\n` }],
])("a unit %s that does not parse stops the fix, and the cause is named", async (_, tree) => {
  const { findings, changes } = await fixIn(repositoryOf(tree));
  expect(changes).toEqual([]);
  expect(findings.map(({ message }) => message)).toEqual([expect.stringMatching(/does not parse \(line 2: .*quot/)]);
});
