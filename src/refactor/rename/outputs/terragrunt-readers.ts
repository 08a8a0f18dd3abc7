import { toText } from "../../../evaluate/convert.ts";
import { attributeOf, literalOf } from "../../../hcl/access.ts";
import type { HclFile } from "../../../hcl/file.ts";
import type { Block, Range } from "../../../hcl/syntax.ts";
import type { Unit } from "../../../terraform/terragrunt/unit.ts";
import { unitsIn, unitsOf } from "../../../terraform/terragrunt/units.ts";
import type { Occurrences } from "../occurrences.ts";
import { BY_STAGES, recorder } from "./module-reader.ts";
import { ShapeReader } from "./shape-reader.ts";
import { objectOf, OUTPUTS } from "./shape.ts";

/** For each name in `dependency.NAME`, whether it is a unit of the output's module. Nothing where that is unknown. */
function dependenciesOf(found: Occurrences, unit: Unit): Map<string, boolean | undefined> {
  const { project } = found.module;
  const dependencies = new Map<string, boolean | undefined>();
  for (const layer of unit.config?.layers.toReversed() ?? []) {
    for (const block of layer?.blocks("dependency") ?? []) {
      const written = layer?.argument(block, "config_path");
      if (!written) continue;
      const folder = toText(written);
      const dir = folder && (project.files.resolve(unit.dir, folder) ?? folder);
      dependencies.set(
        block.labels[0] ?? "",
        dir ? unitsIn(project).moduleByFolder.get(dir) === found.module : undefined,
      );
    }
  }
  return dependencies;
}

/** Calls `read` for each place in a file that reads or mocks the output of one dependency. */
function searchFile(found: Occurrences, file: HclFile, dependency: string, read: (key: Range) => void): void {
  const carriesOn = (at: Range): void =>
    found.refuseAt(file, at, "would carry on without the output until that unit is applied", BY_STAGES);
  const reader = new ShapeReader(
    found.name,
    { escape: recorder(found, file).escape, read: (node, isOptional) => (isOptional ? carriesOn(node) : read(node)) },
    () => undefined,
  );
  const bindings = new Map([["dependency", objectOf([[dependency, objectOf([["outputs", OUTPUTS]])]])]]);
  reader.readBlock({ ...file.body, type: "", labels: [], start: 0, open: 0, end: file.text.length }, bindings);

  const isMerged = (block: Block): boolean =>
    block.attributes.some(
      ({ name, value }) =>
        name.startsWith("mock_outputs_merge") && ![false, "no_merge"].includes(literalOf(value) as string),
    );
  for (const block of file.body.blocks.filter(
    ({ type, labels }) => type === "dependency" && labels[0] === dependency,
  )) {
    const mocks = attributeOf(block, "mock_outputs")?.value;
    if (mocks && mocks.kind !== "object") recorder(found, file).escape(mocks);
    for (const { key } of mocks?.kind === "object" ? mocks.entries : []) {
      // A mock that is merged with the state would stand in for the output under its new name.
      if (literalOf(key) === found.name) (isMerged(block) ? carriesOn : read)(key);
    }
  }
}

/** Finds an output in `dependency.NAME.outputs` and `mock_outputs`, where the dependency runs the output's module. */
export function findDependencyReaders(found: Occurrences): void {
  const { project } = found.module;
  if (unitsOf(found.module).length === 0) return;
  const views = new Map<HclFile, Map<string, boolean | undefined>[]>();
  for (const unit of unitsIn(project).all) {
    const dependencies = dependenciesOf(found, unit);
    if (!unit.config && project.files.readLoosely(unit.file).includes(`outputs.${found.name}`)) {
      found.refuseAt(
        project.file(unit.file)!,
        { start: 0, end: 0 },
        "may read it, and tfmod cannot read that unit",
        "Rename it by hand.",
      );
    }
    for (const layer of unit.config?.layers ?? []) if (layer) views.getOrInsert(layer.file, []).push(dependencies);
  }
  for (const [file, ofUnits] of views) {
    for (const dependency of new Set(ofUnits.flatMap((view) => [...view.keys()]))) {
      const answers = ofUnits.filter((view) => view.has(dependency)).map((view) => view.get(dependency));
      if (answers.every((isOurs) => isOurs === false)) continue;
      searchFile(found, file, dependency, (node) => {
        const problem = `reads ${found.name} from a dependency that may also be another module`;
        if (!answers.every(Boolean)) found.refuseAt(file, node, problem, "Rename it by hand.", "shared-setting");
        found.addLast(file, node);
        found.notes.add("Apply the units of this module before you plan the units that depend on them.");
      });
    }
  }
  // `local.common.dependency.vpc.outputs.id`
  const source = String.raw`\.dependency\.[\w-]+\.outputs`;
  found.refuseInTerragruntText(source, "reads an output of that name through another file");
}
