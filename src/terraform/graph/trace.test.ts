import { beforeAll, expect, test } from "vitest";
import { scratch, writeTree } from "../../../testdata/harness/tree.ts";
import { loadParser } from "../../hcl/parser.ts";
import { ModulePath } from "../config/module-path.ts";
import { Project } from "../config/project.ts";
import { Repository } from "../repository/repository.ts";
import { nodeAt } from "./graph.ts";
import { EACH, SOME, type TraceStep } from "./scope.ts";
import { traceArgument } from "./trace.ts";

beforeAll(loadParser);

const DECLARED = `
variable "v" {}
resource "r" "one" {}
resource "r" "many" { count = 2 }
module "remote" { source = "a/b/c" }
module "child" {
  source = "./child"
  given  = { a = r.one.id, b = r.many[*].arn }
}
locals {
  nested = { x = { ids = r.many[*].id }, y = { ids = [r.one.id] } }
  loop   = local.loop.again
}
`;

/** Each origin as its address, keys and steps, with "?" where it is only possible. */
function originsOf(expression: string, steps: TraceStep[]) {
  const folder = scratch();
  writeTree(folder, {
    "main.tf": `${DECLARED}resource "r" "asked" {\n  for_each = local.nested\n  value = ${expression}\n}\n`,
    "child/main.tf": 'variable "given" {}\noutput "out" { value = var.given }\n',
  });
  const inputs = { paths: [], flags: [], workspaces: [], states: [], declared: [], env: {} };
  const module = new Project(Repository.around(folder, folder), { inputs }).module(folder);
  const asked = nodeAt(ModulePath.startingAt(module), module.declaration("r.asked")!);
  const shown = (step: TraceStep) => (step === EACH ? "*" : step === SOME ? "_" : step);
  return traceArgument(asked, "value", steps).map(({ block, scoped, keys, steps, isCertain }) =>
    [block?.declaration.address ?? scoped.file.slice(scoped.node), ...[...keys, ...steps].map(shown)]
      .join(" ")
      .concat(isCertain ? "" : "?"),
  );
}

test.each<[string, TraceStep[], string[]]>([
  ["r.one.id", [], ["r.one id"]],
  ["var.v.a[0]", [], ["var.v a 0"]],
  ["module.remote.ids", [EACH], ["module.remote ids *"]],
  ["module.child.out.a", [], ["r.one id"]],
  ["module.child.out.b[1]", [], ["r.many 1 arn"]],
  ["local.nested.y.ids", [EACH], ["r.one id?"]],
  ["each.value.ids", [EACH], ["r.many * id?", "r.one id?"]],
  ["var.v ? r.one.id : null", [], ["r.one id?"]],
  ['lookup(local.nested.x, "ids", [])', [EACH], ["r.many * id?"]],
  ["{ for key, item in local.nested : key => item }.y.ids[0]", [], ["r.one id?"]],
  ["[for at in var.v : r.many[at].id]", [EACH], ["r.many * id?"]],
  ["[r.many[var.v].id]", [EACH], ["r.many _ id?"]],
  ["concat([r.many[*].id]...)", [EACH], ["r.many * id?"]],
  ["[for r in [{ one = 1 }] : r.one]", [EACH], ["1?"]],
  ["[r.one.id, r.many][0]", [], ["r.one id"]],
  ["upper(r.one.id)", [], ["upper(r.one.id)"]],
])("%s", (expression, steps, expected) => {
  expect(originsOf(expression, steps)).toEqual(expected);
});

test("stops in a cycle of locals", () => {
  expect(originsOf("local.loop", [])).toEqual([expect.stringContaining("local.loop")]);
});
