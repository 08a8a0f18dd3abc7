import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { call, COUNTED, deployed, KEYED, resource, zones } from "../../../testdata/harness/deployed.ts";
import { supports, TOOLS, tools } from "../../../testdata/harness/toolchain.ts";
import { commitAll, git, scratch, writeTree } from "../../../testdata/harness/tree.ts";

const sized = (name, size) => resource(name, `triggers_replace = ${size}`);
const reader = (name, of) => resource(name, `triggers_replace = { name = "${name}", of = terraform_data.${of}.id }`);
const chain = (vpc, keys) =>
  resource(vpc, 'triggers_replace = "10.0.0.0/16"') +
  resource("subnet", `for_each = ${keys}`, `triggers_replace = [terraform_data.${vpc}.id, each.value]`) +
  resource("server", "for_each = terraform_data.subnet", "triggers_replace = md5(each.value.id)");
const TEAM = `variable "name" {}\n${resource("named", "input = var.name")}${resource("marker")}`;
const movesIn = (box) =>
  [...box.read("moved.tf").matchAll(/from = (.*)\n +to += (.*)/g)].map(([, from, to]) =>
    `${from} ${to}`.replaceAll("terraform_data.", ""),
  );

const BY_HAND = {
  "renamed blocks": [
    { "main.tf": sized("a", 1) + sized("b", 2) + sized("c", 0) },
    { "main.tf": sized("x", 0) + sized("y", 1) + sized("z", 2) },
    ["a y", "b z", "c x"],
  ],
  "twins, told apart by what reads them": [
    { "main.tf": resource("a") + resource("b") + reader("first", "a") + reader("second", "b") },
    { "main.tf": resource("x") + resource("y") + reader("first", "y") + reader("second", "x") },
    ["a y", "b x"],
  ],
  "a chain of readers that goes into a module": [
    { "main.tf": chain("vpc", '{ one = "a", two = "b" }') },
    { "main.tf": call("net", "./net"), "net/main.tf": chain("this", 'toset(["a", "b"])') },
    [
      'server["one"] module.net.server["a"]',
      'server["two"] module.net.server["b"]',
      'subnet["one"] module.net.subnet["a"]',
      'subnet["two"] module.net.subnet["b"]',
      "vpc module.net.this",
    ],
  ],
  "two calls that become one with for_each": [
    { "main.tf": call("a", "./team", 'name = "ann"') + call("b", "./team", 'name = "bob"'), "team/main.tf": TEAM },
    { "main.tf": call("team", "./team", 'for_each = toset(["ann", "bob"])', "name = each.key") },
    ['module.a module.team["ann"]', 'module.b module.team["bob"]'],
  ],
  "a counted call that gets for_each": [
    { "main.tf": call("team", "./team", "count = 2", 'name = ["bob", "ann"][count.index]'), "team/main.tf": TEAM },
    { "main.tf": call("team", "./team", 'for_each = toset(["bob", "ann"])', "name = each.key") },
    ['module.team[0] module.team["bob"]', 'module.team[1] module.team["ann"]'],
  ],
  "a renamed block of replicas": [
    { "main.tf": resource("a", "count = 3") },
    { "main.tf": resource("b", "count = 3") },
    ["a b"],
  ],
  "a rename that the code has, and keys that it lacks": [
    { "main.tf": resource("a", "count = 2") },
    {
      "main.tf": `${resource("b", 'for_each = toset(["y", "x"])')}moved {\n  from = terraform_data.a\n  to = terraform_data.b\n}\n`,
    },
    ['b[0] b["y"]', 'b[1] b["x"]'],
  ],
  "look-alikes that were keyed by position": [
    { "main.tf": resource("a", 'for_each = { for i, name in ["y", "x"] : i => name }') },
    { "main.tf": resource("a", 'for_each = { for name in ["y", "x"] : name => name }') },
    ['a["0"] a["y"]', 'a["1"] a["x"]'],
  ],
  "a block that may not be destroyed": [
    { "main.tf": resource("a", "count = 1", 'input = "x"', "lifecycle { prevent_destroy = true }") },
    { "main.tf": resource("a", 'for_each = toset(["x"])', "input = each.key", "lifecycle { prevent_destroy = true }") },
    ['a[0] a["x"]'],
  ],
} as const;

describe.each(TOOLS)("%s", (tool) => {
  test.skipIf(!tools.includes(tool)).each(Object.entries(BY_HAND))("%s", (_, [before, after, expected]) => {
    const box = deployed(tool, before);
    box.edit(after);
    expect(box.tfmod("moves")).toMatchObject({ status: 0 });
    expect(movesIn(box).sort()).toEqual(expected);
    expect(box.steps()).toEqual([]);
    expect(box.tfmod("moves")).toMatchObject({ status: 0, stdout: "No moves are missing.\n" });
  });
});

const [tool = ""] = tools;

describe.skipIf(!tool)("tfmod moves", () => {
  test.each(["--plan -", "--state -"])("reads %s, and --dry-run writes nothing", (option) => {
    const [before, after, expected] = BY_HAND["a chain of readers that goes into a module"];
    const box = deployed(tool, before);
    box.edit(after);
    const input = option === "--plan -" ? box.plan() : box.tf("state", "pull");
    expect(box.tfmod(`moves ${option} --dry-run`, input).stdout).toContain("+moved {");
    expect(box.tfmod(`moves ${option}`, input).status).toBe(0);
    expect(movesIn(box).sort()).toEqual(expected);
  });

  const REMOVED = "removed {\n  from = module.a.terraform_data.y\n  lifecycle {\n    destroy = false\n  }\n}\n";
  test.skipIf(!supports(tool, { terraform: "1.7", tofu: "1.10" })).each(["", "--state terraform.tfstate"])(
    "leaves an object to its removed block: moves %s",
    (option) => {
      const box = deployed(tool, { "main.tf": call("a", "./m"), "m/main.tf": sized("x", 1) + sized("y", 2) });
      box.edit({ "main.tf": call("b", "./m") + REMOVED + sized("new", 2), "m/main.tf": sized("x", 1) });
      expect(box.tfmod(`moves ${option}`).status).toBe(0);
      expect(movesIn(box)).toEqual(["module.a.x module.b.x"]);
      expect(box.steps().filter((step) => step.startsWith("delete"))).toEqual([]);
    },
  );

  test("gives tfmod verify the whole chain", () => {
    const [before, after, expected] = BY_HAND["a chain of readers that goes into a module"];
    const box = deployed(tool, before);
    box.edit(after);
    const { status, stdout } = box.tfmod("verify -", box.plan());
    expect([status, stdout.match(/^moved/gm)?.length]).toEqual([2, expected.length]);
  });

  test("writes what it is sure of, and lists twins, changed values and what reads them", () => {
    const secret = resource("login", 'input = sensitive("hunter2")');
    const box = deployed(tool, {
      "main.tf": resource("left") + resource("right") + sized("a", 1) + secret + reader("r", "login"),
    });
    const changed =
      resource("account", 'input = sensitive("hunter3")') + reader("r", "account").replace('"r" {', '"s" {');
    box.edit({ "main.tf": resource("one") + resource("other") + sized("b", 1) + changed });
    const { status, stdout, stderr } = box.tfmod("moves");
    expect([status, movesIn(box)]).toEqual([2, ["a b"]]);
    expect(stdout).toContain("left is left: it has the known values of terraform_data.one and terraform_data.other");
    expect(stdout).toMatch(/login is left: the nearest new instance, .* differs in input/);
    expect(stdout).toContain("but that reads terraform_data.account, which has no object either");
    expect(stdout + stderr).not.toContain("hunter");
  });

  test("does not take a map that is written in place of a count for its order", () => {
    const box = deployed(tool, { "main.tf": resource("a", "count = 2") });
    box.edit({ "main.tf": resource("a", "for_each = { blue = 1, amber = 2 }") });
    expect(box.tfmod("moves").status).toBe(2);
    expect(fs.existsSync(path.join(box.dir, "moved.tf"))).toBe(false);
  });

  test("is what check asks for where keys that were positions have become names", () => {
    const [before, after] = BY_HAND["look-alikes that were keyed by position"];
    const box = deployed(tool, before);
    box.edit(after);
    expect(box.tfmod("check")).toMatchObject({ status: 2, stdout: expect.stringContaining("missing-moves") });
    expect([box.tfmod("moves").status, box.tfmod("check").status]).toEqual([0, 0]);
  });

  test("takes keys from the order inside a downloaded module", () => {
    const published = scratch();
    for (const [tag, code] of [
      ["v1", COUNTED],
      ["v2", KEYED],
    ]) {
      writeTree(published, { "main.tf": zones() + code });
      commitAll(published);
      git(published, ["tag", tag]);
    }
    const caller = (tag) => ({
      "main.tf": call("net", `git::file://${published}?ref=${tag}`, 'zones = ["c", "a", "b"]'),
    });
    const box = deployed(tool, caller("v1"));
    box.edit(caller("v2"));
    expect(box.tfmod("check")).toMatchObject({ status: 2, stdout: expect.stringContaining("missing-moves") });
    expect(box.tfmod("moves").status).toBe(0);
    expect(movesIn(box)).toContain('module.net.token[0] module.net.token["c"]');
    expect(box.steps()).toEqual([]);
    expect(box.tfmod("check").status).toBe(0);
  });

  test.each([
    ['["b", "a", "c"]', 0, ['token[0] token["a"]', 'token[1] token["b"]', 'token[2] token["c"]']],
    ['["a", "c"]', 2, ['token[0] token["a"]', 'token[2] token["c"]']],
    ['["x", "y", "z"]', 2, []],
  ])("goes by the objects that differ once the list has become %s", (list, status, expected) => {
    const box = deployed(tool, { "main.tf": zones('["a", "b", "c"]') + COUNTED });
    box.edit({ "main.tf": zones(list) + KEYED, "moved.tf": "" });
    expect(box.tfmod("moves --no-guard").status).toBe(status);
    expect(
      movesIn(box)
        .filter((move) => move.startsWith("token"))
        .sort(),
    ).toEqual(expected);
  });

  test("moves instances whose settings change too, and says so", () => {
    const server = (repeat, name, size) => resource("server", repeat, `input = { name = ${name}, size = ${size} }`);
    const box = deployed(tool, { "main.tf": server("count = 2", '["web", "db"][count.index]', 1) });
    box.edit({ "main.tf": server('for_each = toset(["web", "db"])', "each.key", 2) });
    expect(box.tfmod("moves")).toMatchObject({ status: 0, stdout: expect.stringContaining('["db"] differs in input') });
    expect(box.steps()).toEqual(['update terraform_data.server["db"]', 'update terraform_data.server["web"]']);
  });

  test("refuses blocks that are wrong for another deployment, and guards those that it writes", () => {
    const files = { "dev.tfvars": 'zones = ["a", "b"]\n', "prod.tfvars": 'zones = ["b", "a"]\n' };
    const box = deployed(tool, { "main.tf": zones() + COUNTED, ...files }, "-var-file=dev.tfvars");
    box.edit({ "main.tf": zones() + KEYED });
    expect(box.tfmod("moves --var-file dev.tfvars")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("would be wrong for prod.tfvars"),
    });
    expect(box.tfmod("moves --state terraform.tfstate").stderr).toContain("name this one's inputs with --var-file");
    box.write({ "prod.tfvars": 'zones = ["a"]\n' });
    expect(box.tfmod("moves --var-file dev.tfvars").status).toBe(0);
    expect(box.steps("-var-file=dev.tfvars")).toEqual([]);
    expect(box.isStopped('-var=zones=["b","a"]')).toBe(true);
  });

  test("commits no key that comes from an ignored file, and scripts it", () => {
    const files = {
      "main.tf": zones() + COUNTED,
      ".gitignore": "terraform.*\n.terraform\n",
      "terraform.tfvars": 'zones = ["b", "a"]\n',
    };
    const box = deployed(tool, files);
    commitAll(box.dir);
    box.edit({ "main.tf": zones() + KEYED });
    expect(box.tfmod("moves")).toMatchObject({ status: 1, stdout: expect.stringContaining("private-value") });
    expect(box.sh(box.tfmod("moves --script").stdout).status).toBe(0);
    expect(box.steps()).toEqual([]);
  });

  /** Applied with these zones, and then converted by someone who saw only the default. */
  function stoppedByGuard(list, code = COUNTED) {
    const box = deployed(tool, { "main.tf": zones('["a", "b"]') + code }, `-var=zones=${list}`);
    const state = box.read("terraform.tfstate");
    fs.rmSync(path.join(box.dir, "terraform.tfstate"));
    expect(box.tfmod("fix").status).toBe(0);
    box.write({ "terraform.tfstate": state });
    expect(box.isStopped(`-var=zones=${list}`)).toBe(true);
    return box;
  }

  test("adds the moves of a longer list, and lets the guard pass that list", () => {
    const box = stoppedByGuard('["a","b","c"]');
    expect(box.tfmod('moves --var zones=["a","b","c"]').status).toBe(0);
    expect(box.steps('-var=zones=["a","b","c"]')).toEqual([]);
    expect(box.isStopped('-var=zones=["c","a"]')).toBe(true);
  });

  test("sees through moves from the keys that a loop made of its positions", () => {
    const loop = "for_each = { for i, zone in var.zones : i => zone }";
    const box = stoppedByGuard('["b","a"]', resource("subnet", loop, "input = { name = each.value }"));
    expect(box.sh(box.tfmod('moves --script --var zones=["b","a"]').stdout).status).toBe(0);
    expect(box.steps('-var=zones=["b","a"]')).toEqual([]);
  });

  const numbered = (port) =>
    resource(
      "group",
      "count = length(var.zones)",
      `triggers_replace = { name = var.zones[count.index], port = ${port} }`,
    );

  test.each([
    ['["c","a"]', "9000 + count.index"],
    ['["a"]', "count.index + length(var.zones)"],
  ])("gives %s no moves until it has pinned its own order", (list, port) => {
    const box = stoppedByGuard(list, numbered(port));
    const advice = expect.stringContaining(`Set pinned_zones = ${list.replace(",", ", ")} in this deployment's`);
    expect(box.tfmod(`moves --script --var zones=${list}`)).toMatchObject({ status: 1, stdout: "", stderr: advice });
    expect(box.tfmod(`moves --var zones=${list}`)).toMatchObject({ status: 1, stdout: advice });
    box.write({ "terraform.tfvars": `zones = ${list}\npinned_zones = ${list}\n` });
    expect(box.sh(box.tfmod("moves --script").stdout).status).toBe(0);
    expect(box.steps()).toEqual([]);
  });

  test("tells a caller to pin, and takes a pinned order that still has a removed item", () => {
    const caller = (...lines) => call("m", "./m", ...lines);
    const box = deployed(tool, {
      "main.tf": caller('zones = ["c", "b", "a"]'),
      "m/main.tf": zones() + numbered("9000 + count.index"),
    });
    box.edit({
      "m/main.tf":
        zones() +
        'variable "pinned_zones" {\n  default = []\n}\n' +
        "locals {\n  zone_order = distinct(concat(var.pinned_zones, var.zones))\n}\n" +
        resource(
          "group",
          "for_each = toset(var.zones)",
          "triggers_replace = { name = each.key, port = 9000 + index(local.zone_order, each.key) }",
        ),
    });
    const advice = expect.stringContaining('Set pinned_zones = ["c", "b", "a"] in the arguments of module.m.');
    expect(box.tfmod("moves --dry-run")).toMatchObject({ stderr: advice });
    box.write({ "main.tf": caller('zones = ["c", "a"]', 'pinned_zones = ["c", "b", "a"]') });
    expect(box.tfmod("moves").status).toBe(2);
    expect(box.steps()).toHaveLength(1);
  });

  test("sends a deployment for which the blocks are wrong to a script", () => {
    const box = stoppedByGuard('["c","a"]');
    const before = box.read("moved.tf");
    expect(box.tfmod('moves --var zones=["c","a"]')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("moves --script"),
    });
    expect(box.read("moved.tf")).toBe(before);
    expect(box.sh(box.tfmod('moves --script --var zones=["c","a"]').stdout).status).toBe(0);
    expect(box.steps('-var=zones=["c","a"]')).toEqual([]);
  });

  test.runIf(supports(tool, { terraform: "1.7" }))("reads the plan that a guard stopped", () => {
    const box = stoppedByGuard('["b","a"]');
    const { status, stdout } = box.tfmod("moves --script --plan -", box.plan('-var=zones=["b","a"]'));
    expect([status, box.sh(stdout).status]).toEqual([0, 0]);
    expect(box.steps('-var=zones=["b","a"]')).toEqual([]);
  });

  test("keeps the guard closed over wrong moves that a refresh has stored", () => {
    const box = stoppedByGuard('["b","a"]');
    box.tf("apply", "-auto-approve", "-refresh-only", '-var=zones=["b","a"]');
    const { status, stdout, stderr } = box.tfmod('moves --script --var zones=["b","a"]');
    expect([status, stderr]).toEqual([2, expect.stringContaining("those of another item")]);
    expect(box.sh(stdout).status).toBe(1);
    expect(box.isStopped('-var=zones=["b","a"]')).toBe(true);
  });
});
