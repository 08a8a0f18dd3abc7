import { inputDefinitions } from "../../../terraform/terragrunt/unit-code.ts";
import type { Unit } from "../../../terraform/terragrunt/unit.ts";
import { unitsIn, unitsOf } from "../../../terraform/terragrunt/units.ts";
import type { Occurrence, Occurrences } from "../occurrences.ts";

const FILE_START = { start: 0, end: 0 };

function findInUnit(found: Occurrences, unit: Unit): void {
  const { module, name } = found;
  const { definitions, isComplete } = inputDefinitions(unit, name);
  for (const { file, key } of definitions) found.addKey(file, key);
  const isFlag = unit.flags(module).some((flag) => "name" in flag && flag.name === name);
  const isFromEnvironment = definitions.length === 0 && unit.input(module, name) !== undefined;
  if (isComplete && !isFlag && !isFromEnvironment) return;
  const problem = `may set ${name} in another way than as a key of inputs`;
  const nextStep = "Write the unit's inputs as objects with plain keys, or rename the variable by hand.";
  found.refuseAt(module.project.file(unit.file)!, FILE_START, problem, nextStep);
}

/** A file that sets the variable can also be included, read or passed by the units of other modules. */
function checkOtherUnits(found: Occurrences, own: readonly Unit[]): void {
  const { all, moduleByFolder } = unitsIn(found.module.project);
  const settings = new Map<string, Occurrence>(found.all.map((one) => [one.file.path, one]));
  for (const unit of all.filter((other) => !own.includes(other))) {
    const module = moduleByFolder.get(unit.dir);
    const setting = settings.get(
      [...unit.includedFiles, ...unit.inputFiles(module ?? unit.folder)].find((file) => settings.has(file)) ?? "",
    );
    if (!setting) continue;
    if (module) found.alsoFed.add(module);
    if (module && !module.hasVariable(found.name)) continue;
    const problem = `may also set the variable ${found.name} of the unit ${unit.name}, which keeps its name`;
    found.refuseAt(setting.file, setting, problem, "Set it in the files of each module's own units.", "shared-setting");
  }
}

/** Finds a variable in the `inputs` of the units that run its module, and of the files that they include. */
export function findInInputs(found: Occurrences): void {
  const units = unitsOf(found.module);
  if (units.length === 0) return;
  for (const unit of units) findInUnit(found, unit);
  checkOtherUnits(found, units);
  // `include.root.inputs.size`
  found.refuseInTerragruntText(String.raw`\.inputs`, "reads an input of that name");
}
