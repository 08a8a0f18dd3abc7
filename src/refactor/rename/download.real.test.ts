import { describe, expect, test } from "vitest";
import { call, deployed, resource } from "../../../testdata/harness/deployed.ts";
import { tools } from "../../../testdata/harness/toolchain.ts";
import { repositoryOf } from "../../../testdata/harness/tree.ts";

const [tool = ""] = tools;
const PATHS = 'locals {\n  paths = { a = "${path.module}/a.txt" }\n}\n';

function withRemote(input: string) {
  const remote = repositoryOf({ "main.tf": PATHS + resource("a", `input = ${input}`), "a.txt": "a" });
  return deployed(tool, { "main.tf": call("m", "./m"), "m/main.tf": call("inner", `git::file://${remote}`) });
}

describe.skipIf(!tool)("a call with a remote module behind it", () => {
  test.each(['"${path.module}/a.zip"', "local.paths.a"])("keeps its name where %s is a value", (input) => {
    expect(withRemote(input).tfmod("rename module.m n")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("path-in-value"),
    });
  });

  test("is renamed where the path only finds a file", () => {
    const box = withRemote('file(coalesce(null, local.paths["a"]))');
    expect(box.tfmod("rename module.m n")).toMatchObject({
      status: 0,
      stdout: expect.not.stringContaining("path.module"),
    });
    box.tf("init");
    expect(box.steps()).toEqual([]);
  });
});
