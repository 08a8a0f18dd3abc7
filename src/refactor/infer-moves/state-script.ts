import path from "node:path";
import { getAttribute } from "../../evaluate/access.ts";
import { toText } from "../../evaluate/convert.ts";
import { formatAddress, resourceTypeAt } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment, VariableFlag } from "../../terraform/config/inputs.ts";
import type { Module } from "../../terraform/config/module.ts";
import { rootInstance } from "../../terraform/instances/instance.ts";
import { assignmentOf, isSecret, takesText, variableValue } from "../../terraform/instances/variables.ts";
import { constantText } from "../edits/literals.ts";
import { contentOf, isHidden } from "../keys/items/contents.ts";
import type { StateScript } from "../moves/script.ts";
import { isCredential } from "../name-meanings.ts";
import type { Refusal } from "../refusal.ts";
import type { Report } from "../report.ts";
import { lackingMoves, matchObjects } from "./infer.ts";
import { isUndecided, leftoversOf } from "./leftovers.ts";
import { checkPinnedOrders } from "./pinned-orders.ts";
import { leftoverReports, remainingDifferences } from "./reports.ts";
import type { Snapshot } from "./snapshot.ts";

const MAX_IDS = 5;

/** IDs that tell this state from any other. A random or encoded value is its own ID, and may be a secret. */
function idsOf({ objects }: Snapshot): string[] {
  return objects
    .filter(({ address }) => !/^(random|tls|vault)_/.test(resourceTypeAt(address)))
    .slice(0, MAX_IDS)
    .flatMap(({ attributes }) => {
      const id = getAttribute(attributes, "id");
      return id.kind === "string" && !id.sensitive && /^[\w.:/-]+$/.test(id.value) ? id.value : [];
    });
}

/** A variable's value in a saved plan as a `-var`, if nothing else gives it that value and it shows no sign of a secret. */
function flagFromPlan(variable: Declaration, deployment: Deployment): VariableFlag[] {
  const { name, address, module } = variable;
  const isPlanned = deployment.state?.variables?.has(name);
  if (!isPlanned || assignmentOf(variable, deployment)) return [];
  const value = rootInstance(module.project, deployment).valueAt(address);
  const content = contentOf(value);
  const isDefault = variable.argument("default") && content === contentOf(variableValue(variable, undefined));
  if (isDefault || isHidden(content)) return [];
  const text = takesText(variable) ? toText(value) : constantText(value);
  return text === undefined ? [] : [{ name, text }];
}

/** `terraform import` reads the whole configuration, and so needs its variables. No secret goes into the script. */
function variablesFor(root: Module, { deployment }: Snapshot): Pick<StateScript, "flags" | "unsetVariables"> {
  const isPrivate = (name: string): boolean => {
    const variable = root.declaration(`var.${name}`);
    return !variable || isSecret(variable) || isCredential(name);
  };
  const planned = root.declarations("variable").flatMap((variable) => flagFromPlan(variable, deployment));
  const flags = [...deployment.flags, ...planned].filter((flag) => "file" in flag || !isPrivate(flag.name));
  const isUnset = root.declarations("variable").filter((variable) => {
    const isGiven = deployment.flags.some((flag) => "name" in flag && flag.name === variable.name);
    return (
      (isGiven || !variable.argument("default")) && !assignmentOf(variable, { ...deployment, flags, state: undefined })
    );
  });
  return {
    // Terragrunt runs Terraform in another folder.
    flags: flags.map((flag) =>
      "file" in flag && !deployment.unit ? { file: path.relative(root.dir, flag.file) } : flag,
    ),
    unsetVariables: isUnset.map(({ name }) => name),
  };
}

interface ScriptedMoves {
  script: Omit<StateScript, "program" | "dir">;
  /** The objects that it leaves. */
  reports: Report[];
  /** What the plan will still do to the objects that move. */
  notes: string[];
}

/** What a script must do to one deployment's state, so that its plan is right whatever `moved` blocks the code has. */
export function scriptedMoves(home: Module, snapshot: Snapshot): ScriptedMoves | Refusal {
  const root = home.project.module(snapshot.deployment.dir);
  const matching = matchObjects(snapshot, root);
  const pins = checkPinnedOrders(matching);
  if (pins.wrong) return pins.wrong.refusal;
  const [lacking, leftovers] = [lackingMoves(matching), leftoversOf(matching)];
  const isNeeded = lacking.length > 0 || matching.closedGuards.length > 0;
  // The code's own moves are made too: Terraform would skip one of a whole block once the block is in the state.
  // Only a provider can move an object to another type.
  const moves = (isNeeded ? [...matching.matches] : [])
    .filter(
      ([text, { object, to }]) =>
        formatAddress(object.address) !== text && resourceTypeAt(object.address) === resourceTypeAt(to),
    )
    .map(([, { object, to }]) => ({ from: object.address, to }));
  const isComplete = !leftovers.some(isUndecided);
  const { identity, deployment } = snapshot;
  return {
    script: {
      moves,
      guards: isComplete ? matching.closedGuards : [],
      closedGuards: isComplete ? [] : matching.closedGuards,
      isNew: matching.objects.length === 0,
      identity,
      ids: idsOf(snapshot),
      workspace: root.project.options.inputs.workspaces.length > 0 ? deployment.workspace : undefined,
      ...variablesFor(root, snapshot),
    },
    reports: leftoverReports(home, leftovers),
    notes: [...remainingDifferences(matching, lacking), ...pins.notes],
  };
}
