import path from "node:path";
import type { Move } from "../../src/codemod/codemod.ts";
import { indexText, withoutKeys } from "../../src/terraform/address.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import { tofuTwin } from "../../src/terraform/file-kinds.ts";
import { pathsTo } from "../../src/terraform/module-path.ts";
import type { Module } from "../../src/terraform/module.ts";
import { type ExistingMove, movesAbout } from "./existing-moves.ts";
import { type Obstacle, obstacle } from "./obstacle.ts";
import type { Placement } from "./placement.ts";

/** The files that take a module's moves. A `.tofu` file hides its `.tf` twin from OpenTofu, so it needs them too. */
function movesFiles(home: Module, name: string): string[] {
  const { files } = home.project.files.list(home.dir);
  const twin = tofuTwin(name);
  const isOpenTofuOnly = home.files.every((file) => /\.tofu(\.json)?$/.test(file.path));
  const names = twin === undefined ? [name] : isOpenTofuOnly ? [twin] : files.includes(twin) ? [name, twin] : [name];
  return names.map((one) => path.join(home.dir, one));
}

/** The modules from which a block can be addressed, each with the block's address there, without keys. */
export function vantagePoints(block: Declaration): { module: Module; address: string }[] {
  const points = new Map<string, { module: Module; address: string }>();
  for (const { calls } of pathsTo(block.module)) {
    const chain = [...calls, block];
    for (const [depth, { module }] of chain.entries()) {
      const address = chain
        .slice(depth)
        .map((step) => step.address)
        .join(".");
      points.set(`${module.dir}\0${address}`, { module, address });
    }
  }
  return [...points.values()];
}

function lastKey(address: string): string {
  return /\[(\d+|"(?:[^"\\]|\\.)*")\]$/.exec(address)?.[0] ?? "";
}

/** The `moved` blocks to add, or the one already there that they would clash with. */
export function movesFor(block: Declaration, placements: readonly Placement[], fileName: string): Move[] | Obstacle {
  const wanted = placements.flatMap(({ home, prefix, keys, wasSingle }) => {
    const base = prefix + block.address;
    const steps = [...keys].map(([position, key]) => ({
      home,
      from: `${base}[${position}]`,
      to: base + indexText(key),
    }));
    // Terraform's own move from no index to the first does not chain, so it is spelled out.
    return wasSingle && keys.has(0) ? [{ home, from: base, to: `${base}[0]` }, ...steps] : steps;
  });
  const idOf = (home: Module, { from, to }: { from: string; to: string }): string => [home.dir, from, to].join("\0");
  const wantedIds = new Set(wanted.map((move) => idOf(move.home, move)));
  const [positions, keys] = [
    new Set(wanted.map(({ from }) => lastKey(from))),
    new Set(wanted.map(({ to }) => lastKey(to))),
  ];
  const written = new Set<string>();
  const bare = wanted.filter(({ from }) => lastKey(from) === "");

  for (const { module, address } of wanted.length > 0 ? vantagePoints(block) : []) {
    const clashes = ({ from, to }: ExistingMove): boolean => {
      const [leaves, arrives] = [withoutKeys(from) === address, withoutKeys(to) === address];
      if (leaves && lastKey(from) !== "" && (positions.has(lastKey(from)) || keys.has(lastKey(from)))) return true;
      return arrives && lastKey(to).startsWith('["') && keys.has(lastKey(to));
    };
    for (const move of movesAbout(module, address)) {
      if (wantedIds.has(idOf(module, move))) written.add(idOf(module, move));
      else if (clashes(move)) {
        const file = module.project.repository.relative(move.block.file.path);
        const where = `${file}:${move.block.file.position(move.block.range.start).line}`;
        return obstacle(
          "conflicting-move",
          `its moves would clash with the moved block at ${where}`,
          "Once that move has been applied everywhere, delete it and run tfmod again.",
        );
      }
    }
    // Two moves may not arrive at one address.
    for (const move of bare.filter(({ home }) => home === module)) {
      if (movesAbout(module, address).some(({ to }) => to === move.to)) written.add(idOf(module, move));
    }
  }
  const files = new Map(placements.map(({ home }) => [home, movesFiles(home, fileName)]));
  return wanted
    .filter((move) => !written.has(idOf(move.home, move)))
    .flatMap(({ home, from, to }) => (files.get(home) ?? []).map((file) => ({ path: file, from, to })));
}

export function movedBlock({ from, to }: Move): string {
  return `moved {\n  from = ${from}\n  to   = ${to}\n}`;
}
