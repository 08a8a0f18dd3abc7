import { beforeAll, expect, test } from "vitest";
import { scratch, writeTree } from "../../../testdata/harness/tree.ts";
import { loadParser } from "../../hcl/parser.ts";
import { chainAddress } from "../config/declaration.ts";
import { pathsFrom } from "../config/module-path.ts";
import { Project } from "../config/project.ts";
import { Repository } from "../repository/repository.ts";
import { nodeAt, reaches } from "./graph.ts";
import { mayDependOn } from "./possible-dependents.ts";

beforeAll(loadParser);

const TREE = {
  "main.tf": `
module "giver" { source = "./giver" }
module "taker" {
  source = "./taker"
  given  = local.passed
}
locals {
  passed = module.giver.id
  apart  = r.apart.id
}
resource "r" "apart" {}
resource "r" "beside" { id = local.apart }
resource "r" "waiting" { depends_on = [module.giver] }
resource "r" "spaced" { id = (local
  . passed) }
resource "r" "commented" { id = [local /* a */ . /* b */ passed] }
resource "r" "overridden" {}
resource "r" "größer" { id = resource.r.spaced.id }
resource "r" "last" { id = r.größer.id }
`,
  "override.tf": 'resource "r" "overridden" { id = local.passed }\n',
  "giver/main.tf": 'resource "r" "a" {}\nresource "r" "ab" {}\noutput "id" { value = r.a.id }\n',
  "taker/main.tf": 'variable "given" {}\nresource "r" "b" { id = var.given }\n',
};

/** A tree's resources, by their addresses from the top. */
function resourcesIn(tree) {
  const folder = scratch();
  writeTree(folder, tree);
  const inputs = { paths: [], flags: [], workspaces: [], states: [], declared: [], env: {} };
  const top = new Project(Repository.around(folder, folder), { inputs }).module(folder);
  return new Map(
    pathsFrom(top).flatMap((path) =>
      path.module.declarations("resource").map((block) => [chainAddress([...path.calls, block]), nodeAt(path, block)]),
    ),
  );
}

test.each([
  ["native syntax", TREE],
  ["JSON", { ...TREE, "a.tf.json": String.raw`{"resource":{"r":{"json":{"id":"${"$"}{\u006cocal.passed}"}}}}` }],
])("lets through every dependent that the graph has, in %s", (_, tree) => {
  const nodes = resourcesIn(tree);
  const missed = [...nodes].flatMap(([address, target]) =>
    [...nodes]
      .filter(([, node]) => reaches([node], (one) => one === target) && !mayDependOn(target)(node))
      .map(([dependent]) => `${dependent} -> ${address}`),
  );
  expect(missed).toEqual([]);
});

test("leaves out what has nothing to do with a block", () => {
  const nodes = resourcesIn(TREE);
  const failing = (test) => [...nodes].filter(([, node]) => !test(node)).map(([address]) => address);
  const target = nodes.get("module.giver.r.a")!;
  expect(failing(mayDependOn(target))).toEqual(["r.apart", "r.beside", "module.giver.r.ab"]);
});
