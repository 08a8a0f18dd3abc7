import path from "node:path";
import { describe, expect, test } from "vitest";
import { tfmod } from "../../../testdata/harness/cli.ts";
import { call, deployed, resource } from "../../../testdata/harness/deployed.ts";
import { tools } from "../../../testdata/harness/toolchain.ts";
import { commitAll, git, readTree, repositoryOf, scratch, writeTree } from "../../../testdata/harness/tree.ts";

const IGNORED = { ".gitignore": ".terraform*\n*.state*\n" };
const ELSEWHERE = "-state=hidden.state";
const moved = (from: string, to: string) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;
const REPLACED = expect.arrayContaining([expect.stringMatching(/^delete /)]);

describe.for(tools)("%s", (tool) => {
  test.for([
    ["rename --pattern ^ new_", "."],
    ["extract terraform_data.gains terraform_data.loses terraform_data.stays --module x", "."],
    ["inline module.m", "m"],
  ])("in a shallow clone, %s keeps the implied moves", ([command, dir]) => {
    const code = (gains: string[], loses: string[]) => ({
      "main.tf": call("m", "./m"),
      [path.join(dir!, "main.tf")]: resource("gains", ...gains) + resource("loses", ...loses) + resource("stays"),
    });
    const box = deployed(tool, code([], ["count = 1"]), ELSEWHERE);
    const origin = repositoryOf(code([], ["count = 1"]));
    writeTree(origin, code(["count = 1"], []));
    commitAll(origin);
    const clone = scratch();
    git(clone, ["clone", "--depth=1", `file://${origin}`, "."]);

    expect(tfmod(clone, command!)).toMatchObject({ status: 0, stdout: expect.stringContaining("part of the history") });
    box.edit(readTree(clone));
    expect(box.steps(ELSEWHERE)).toEqual([]);
  });

  test("a remote call is not renamed until its upgrade is applied", () => {
    const remote = repositoryOf({ "main.tf": resource("a") });
    const source = `git::file://${remote}`;
    const box = deployed(tool, { "main.tf": call("m", source) });
    writeTree(remote, { "main.tf": resource("a", "count = 1") });
    commitAll(remote);
    box.tf("init", "-upgrade");
    expect(box.steps()).toEqual([]);
    expect(box.tfmod("rename module.m n")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("a state still has module.m.terraform_data.a"),
    });

    box.edit({ "main.tf": call("n", source) + moved("module.m", "module.n") });
    expect(box.steps()).toEqual(REPLACED);

    box.edit({ "main.tf": call("m", source) });
    box.tf("apply", "-refresh-only", "-auto-approve");
    expect(box.tfmod("rename module.m n").status).toBe(0);
    box.tf("init");
    expect(box.steps()).toEqual([]);
  });

  test("a deleted block keeps its name until its removal is applied", () => {
    const [a, b] = [resource("a", "input = 1"), resource("b", "input = 2")];
    const box = deployed(tool, { ...IGNORED, "main.tf": a + b }, ELSEWHERE);
    git(box.dir, ["init"]);
    commitAll(box.dir);
    box.write({ "main.tf": a });
    commitAll(box.dir);
    expect(box.tfmod("rename terraform_data.a b")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("may still be in a state"),
    });

    box.write({ "main.tf": resource("b", "input = 1") + moved("terraform_data.a", "terraform_data.b") });
    expect(box.steps(ELSEWHERE)).toContain("delete terraform_data.a");

    box.write({ "main.tf": a });
    box.tf("apply", "-auto-approve", ELSEWHERE);
    expect(box.tfmod("rename terraform_data.a b --applied HEAD").status).toBe(0);
    expect(box.steps(ELSEWHERE)).toEqual([]);
  });
});
