import { scopedDataSources } from "../../terraform/config/checks.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { isOverrideFile } from "../../terraform/repository/file-kinds.ts";
import { whyFixedInPlace } from "../boundary/operands.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { requireSameLineEnds } from "../boundary/text.ts";
import { guardsIn } from "../moves/guard.ts";

/** The blocks that go into the caller as they are, but for their names and references. */
export const CARRIED_KINDS = new Set(["resource", "data", "ephemeral", "module", "locals", "check"]);

const KNOWN_KINDS = new Set([...CARRIED_KINDS, "variable", "output", "terraform", "moved", "removed"]);

const CALL_ARGUMENTS = new Set(["source", "version", "providers", "depends_on"]);

function unfit(why: string, nextStep: string): RefusalError {
  return new RefusalError("unfit-module", why, nextStep);
}

function requirePlainCall(call: Declaration): void {
  const { address } = call;
  const repeated = ["count", "for_each"].find((name) => call.argument(name));
  if (repeated) {
    const nextStep = `Leave it, or first remove ${repeated} and write a moved block for the one instance.`;
    throw unfit(`${address} has ${repeated}, so each of its blocks would have to be repeated.`, nextStep);
  }
  const fixed = whyFixedInPlace(call);
  if (fixed) throw fixed;
  const [nested] = call.block.blocks;
  if (nested) throw unfit(`${address} has a ${nested.type} block.`, "Remove that block, and run tfmod again.");
}

function requirePlainFiles(call: Declaration, callee: Module): void {
  for (const file of callee.files) {
    const name = callee.project.repository.relative(file.path);
    if (isOverrideFile(file.path) || callee.isHidden(file)) {
      const why = `${name} is an override file, or has a .tofu twin.`;
      throw new RefusalError("overridden-block", why, "Merge the definitions into one, and run tfmod again.");
    }
    if (file.isJson) throw unfit(`${name} is JSON.`, "Write it in the native syntax, and run tfmod again.");
    if (file.path.endsWith(".tofu") && !call.file.path.endsWith(".tofu")) {
      throw unfit(`Only OpenTofu reads ${name}, and both programs read the call.`, "Put both into files of one kind.");
    }
    for (const block of callee.blocksIn(file)) {
      if (block.kind === "provider") {
        const nextStep =
          "Move the provider block to the caller and pass it with providers. Apply that, and run tfmod again.";
        throw unfit(`${name} configures the provider ${block.name}.`, nextStep);
      }
      if (!KNOWN_KINDS.has(block.kind)) throw unfit(`${name} has a block of type ${block.kind}.`, "Inline it by hand.");
      if (CARRIED_KINDS.has(block.kind)) requireSameLineEnds(block, call.file.eol);
    }
  }
}

/** `ephemeral = true` marks even a plain value, and no expression does. Without the mark, a secret would reach the state. */
function requireUnnoticedMarks(call: Declaration, callee: Module): void {
  const isMarked = (declaration: Declaration): boolean => declaration.isSet("ephemeral");
  const testsMarks = ({ files }: Module): boolean => files.some(({ text }) => text.includes("ephemeralasnull"));
  const marked = [
    ...(testsMarks(callee) ? callee.declarations("variable") : []),
    ...(testsMarks(call.module) ? callee.declarations("output") : []),
  ].find(isMarked);
  if (!marked) return;
  const why = `${marked.address} makes its value ephemeral. Without that, ephemeralasnull could let the value through.`;
  throw new RefusalError("cannot-cross", why, "Write null in place of ephemeralasnull there, and run tfmod again.");
}

/** The module that a call names, if tfmod can inline it. */
export function calleeToInline(call: Declaration): Module {
  requirePlainCall(call);
  const callee = call.module.project.calls.calleeOf(call);
  if (!callee) {
    throw unfit(`${call.address} is a call of a remote module.`, "Copy it into the repository, and call the copy.");
  }
  if (callee.files.length === 0)
    throw unfit(`${callee.name} has no configuration files.`, "Correct the call's source.");
  requirePlainFiles(call, callee);
  requireUnnoticedMarks(call, callee);
  const [guard] = guardsIn(callee);
  if (guard)
    throw unfit(`${callee.name} has a migration under way: ${guard.address}.`, "Apply it, and run tfmod prune.");
  const outer = scopedDataSources(call.module);
  const clash = [...scopedDataSources(callee).keys()].find(
    (address) => outer.has(address) || call.module.declaration(address),
  );
  if (clash)
    throw unfit(`A check block in ${callee.name} declares ${clash}, as the caller does.`, "Rename one of them.");
  const stray = call.block.attributes.find(
    ({ name }) => !CALL_ARGUMENTS.has(name) && !callee.declaration(`var.${name}`),
  );
  if (stray) throw unfit(`${callee.name} has no variable ${stray.name}.`, "Correct the call, and run tfmod again.");
  return callee;
}
