import { describe, expect, it } from "vitest";
import { TOOLS, tools } from "../../testdata/harness/toolchain.ts";
import { sandbox } from "../../testdata/verify/sandbox.ts";
import { extract } from "../refactor/extract/extract.ts";
import { inline } from "../refactor/inline/inline.ts";
import { rename } from "../refactor/rename/rename.ts";
import { fixAndVerify } from "./fix.ts";

const code = (size) => `resource "terraform_data" "disk" {
  count = ${size}
  input = ${size}
}

output "ids" {
  value = terraform_data.disk[0].id
}
`;

describe.each(TOOLS)("%s", (tool) => {
  it.skipIf(!tools.includes(tool))(
    "proves an extraction and an inlining beside pending changes",
    async () => {
      const box = sandbox(tool, { "main.tf": code(1) });
      box.apply();
      box.write({ "main.tf": code(2) });
      const verify = (refactoring, dryRun) => fixAndVerify({ cwd: box.dir, refactoring }, { terraform: tool, dryRun });
      const proved = { errors: [], proofs: [{ moves: 1, pending: 2 }] };

      expect(await verify(extract({ addresses: ["terraform_data.disk"], module: "storage" }))).toMatchObject(proved);
      expect(await verify(inline({ call: "module.storage" }), true)).toMatchObject(proved);
      // The dry run has left the module in place, and installed.
      expect(box.tf("plan", "-no-color")).toContain("module.storage.terraform_data.disk[1] will be created");
    },
    120_000,
  );

  it.skipIf(!tools.includes(tool))("proves the rename of a root's output", async () => {
    const box = sandbox(tool, { "main.tf": code(1) });
    box.apply();
    const outcome = await fixAndVerify({ cwd: box.dir, refactoring: rename("output.ids", "id") }, { terraform: tool });
    expect(outcome).toMatchObject({ errors: [], proofs: [{ moves: 0 }], findings: [{ status: "fixed" }] });
  });
});
