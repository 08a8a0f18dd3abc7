import { counted } from "../common/text.ts";
import { leniently } from "../hcl/source-error.ts";
import { lackingMoves, matchObjects } from "../refactor/infer-moves/infer.ts";
import { formatMovedBlock } from "../refactor/moves/moved-blocks.ts";
import { formatAddress } from "../terraform/address/address.ts";
import type { Module } from "../terraform/config/module.ts";
import { fieldsOf, type JsonObject, objectsIn } from "../terraform/state/state-json.ts";
import { describeAction, isPending, parsePlanDocument, type Plan, readPlan } from "./plan.ts";
import { snapshotAfterMoves } from "./snapshot.ts";

function effectsOf(plan: Plan): string[] {
  const outputs = [...plan.outputs].filter(([, { action }]) => action !== "no-op");
  return [
    ...plan.changes.filter(isPending).map((change) => `${change.address}: ${describeAction(change)}`),
    ...plan.invocations.map((address) => `${address}: run`),
    ...outputs.map(([name, { action }]) => `output.${name}: ${action}`),
  ];
}

/** Whether a module has the very resources and calls that a plan was made from. */
function isPlanned(root: Module, document: JsonObject, origin: string): boolean {
  const { resources, module_calls: calls } = fieldsOf(fieldsOf(document.configuration).root_module);
  const planned = [
    ...objectsIn(resources, origin).flatMap(({ mode, address }) => (mode === "managed" ? String(address) : [])),
    ...Object.keys(fieldsOf(calls)).map((name) => `module.${name}`),
  ];
  const declared = ["resource", "module"].flatMap((kind) => root.declarations(kind)).map(({ address }) => address);
  return planned.sort().join() === declared.sort().join();
}

/** The moves that a plan lacks. With the root's code, references are followed too. */
function adviceFor(document: JsonObject, origin: string, nearby: Module | undefined): string[] {
  const lacking = (root: Module | undefined): string[] => {
    const snapshot = snapshotAfterMoves({ dir: root?.dir ?? "", flags: [] }, document, origin);
    return lackingMoves(matchObjects(snapshot, root)).map(({ object, to }) =>
      formatMovedBlock({ from: formatAddress(object.address), to: formatAddress(to) }),
    );
  };
  const withCode = leniently(() => (nearby && isPlanned(nearby, document, origin) ? lacking(nearby) : undefined));
  const blocks = withCode ?? lacking(undefined);
  const heading = "These moves seem to be missing. In the root's folder, tfmod moves writes them:";
  return blocks.length > 0 ? [heading, ...blocks] : [];
}

/** Whether a plan, as `terraform show -json` prints it, does nothing but move. The text holds no values. */
export async function verifyPlan(
  bytes: Buffer,
  origin: string,
  nearby?: () => Promise<Module | undefined>,
): Promise<{ passed: boolean; text: string }> {
  const document = parsePlanDocument(bytes, origin);
  const plan = readPlan(document, origin);
  const effects = effectsOf(plan);
  const passed = effects.length === 0 && plan.flaw === undefined;
  if (passed) {
    const moves = plan.changes.filter((change) => change.origin !== change.address).length;
    const deed = moves === 0 ? "changes nothing" : `only moves ${counted(moves, "instance")}`;
    return {
      passed,
      text: `Passed: the plan ${deed}${plan.guards.some(isPending) ? ", apart from tfmod's guard" : ""}.\n`,
    };
  }
  const paragraphs = [
    plan.flaw ? `Failed: the plan proves nothing, because ${plan.flaw}.` : "Failed: the plan does more than move.",
    ...(effects.length > 0 ? [effects.map((line) => `  ${line}`).join("\n")] : []),
    ...(plan.changes.some(({ action }) => action === "delete") ? adviceFor(document, origin, await nearby?.()) : []),
  ];
  return { passed, text: `${paragraphs.join("\n\n")}\n` };
}
