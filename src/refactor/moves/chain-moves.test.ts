import path from "node:path";
import { expect, test } from "vitest";
import { analyze } from "../../engine/analyze.ts";
import { folderOf } from "../../engine/testing/samples.ts";
import { formatAddress, parseAddress } from "../../terraform/address/address.ts";
import { chainMoves } from "./chain-moves.ts";
import { existingMoveGraph } from "./move-graph.ts";

const moved = (...pairs) => pairs.map((pair) => `moved {\n  from = ${pair.replace(" > ", "\n  to = ")}\n}\n`).join("");

/** A root that calls org, which calls team. */
async function modulesWith({ root = [], org = [], team = [] }) {
  const cwd = folderOf({
    "main.tf": `module "org" {\n  source = "./org"\n}\n${moved(...root)}`,
    "org/main.tf": `module "team" {\n  source = "./team"\n}\n${moved(...org)}`,
    "org/team/main.tf": moved(...team),
  });
  const [project] = (await analyze({ cwd })).projects;
  const at = (dir) => project.module(path.join(cwd, dir));
  return { root: at("."), org: at("org"), team: at("org/team") };
}

async function chained(existing, added) {
  const modules = await modulesWith(existing);
  const moves = Object.entries(added).flatMap(([name, pairs]) =>
    pairs.map((pair) => {
      const [from, to] = pair.split(" > ").map(parseAddress);
      return { kind: "move", module: modules[name], from, to };
    }),
  );
  const result = chainMoves(moves);
  return result.why ?? result.map(({ from, to }) => `${formatAddress(from)} > ${formatAddress(to)}`);
}

const OUTER = 'module.team[0] > module.team["a"]';
const inner = (team) =>
  `module.org.module.team[${team}].module.user[0] > module.org.module.team[${team}].module.user["x"]`;

test("a nested call that is moved from further up is spelled with the old index", async () => {
  expect(await chained({}, { org: [OUTER], root: [inner('"a"')] })).toEqual([OUTER, inner(0)]);
});

test("it has both spellings where the outer move may already have been applied", async () => {
  expect(await chained({ org: [OUTER] }, { root: [inner('"a"')] })).toEqual([inner('"a"'), inner(0)]);
});

test("a resource is spelled with the new key", async () => {
  const move = 'module.org.module.team["a"].x.r[0] > module.org.module.team["a"].x.r["k"]';
  expect(await chained({}, { org: [OUTER], root: [move] })).toEqual([OUTER, move]);
});

test.each([
  [{ root: ["x.a > x.b"] }, { root: ["x.b > x.a"] }, "make a cycle with the moved block at main.tf:4"],
  [{ root: ["x.a > x.b"] }, { root: ["x.c > x.b"] }, "arrive at the same address"],
  [{ org: ["x.a[0] > x.b[0]"] }, { root: ["module.org.x.a[0] > x.c"] }, "leave the same address"],
  [{ root: ["module.org.x.r > module.org[0].x.r"] }, { org: ['x.r[0] > x.r["a"]'] }, "make a cycle"],
  [
    { org: ['module.team[0].x.r[0] > module.team[0].x.r["k"]'] },
    { root: ['module.org.module.team[0] > module.org.module.team["a"]'] },
    "no fixed order",
  ],
])("beside %j, %j is refused", async (existing, added, why) => {
  expect(await chained(existing, added)).toContain(why);
});

test("an instance is followed through chained and nested moves", async () => {
  const { root } = await modulesWith({
    root: ["module.old > module.org"],
    org: [OUTER],
    team: ['x.r[1] > x.r["k"]', "x.q > x.r"],
  });
  const { address, moves } = existingMoveGraph(root).follow(parseAddress("module.old.module.team[0].x.q[1]"));
  expect(formatAddress(address)).toBe('module.org.module.team["a"].x.r["k"]');
  expect(moves).toHaveLength(4);
});
