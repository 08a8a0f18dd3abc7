import { literalOf } from "../../../src/hcl/access.ts";
import { quote } from "../../../src/hcl/quote.ts";
import type { Expression, Index } from "../../../src/hcl/syntax.ts";
import { unwrap } from "../../../src/hcl/walk.ts";
import { addBlockAfter } from "../../../src/refactor/edits/block-edits.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import { placeOfBlock } from "../../../src/refactor/wording.ts";
import { constantAddress, formatAddress } from "../../../src/terraform/address/address.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { constraintAllowingOlder, requiredVersions } from "../../../src/terraform/config/settings.ts";
import { addressesFromCallers } from "../../../src/terraform/deployments/callers.ts";
import { testFilesOf } from "../../../src/terraform/deployments/test-files.ts";
import type { ModuleInstance } from "../../../src/terraform/instances/instance.ts";
import { editRefusal } from "../requirements.ts";
import type { RewriteContext } from "./context.ts";
import type { KeyCode } from "./key-code.ts";
import { keyAtPosition } from "./references.ts";

/** Terraform 1.5 looks for an import's target before it applies the moves, and plans an update. This release does not. */
const IMPORT_VERSION = "1.7";

const DELETE_IMPORT = "Apply the import, delete the block, and run tfmod again.";

function withoutIndexes(node: Expression): string {
  if (node.kind === "variable") return node.name;
  if (node.kind === "index") return withoutIndexes(node.source);
  return node.kind === "attribute" ? `${withoutIndexes(node.source)}.${node.name}`.replace(/^resource\./, "") : "";
}

/** The index that an address such as `module.a[0].aws_vpc.b[1]` takes into one of its blocks. */
function indexInto(address: string, node: Expression): Index | undefined {
  if (node.kind === "index" && withoutIndexes(node.source) === address) return node;
  return "source" in node ? indexInto(address, node.source) : undefined;
}

/** Whether an instance is the one that an address, written in a module above, leads to. */
function isAddressed(instance: ModuleInstance, module: Module, written: string, block: Declaration): boolean {
  let above: ModuleInstance | undefined = instance;
  while (above && above.module !== module) above = above.caller?.instance;
  const own = instance.address.slice(above?.address.length) + block.address;
  return above ? own === written : !instance.deployment && written.endsWith(own);
}

/** Code that names no version may still be run by an old release, which must then stop before it imports. */
function requireVersion({ rewriter, versionHolders }: RewriteContext, statement: Declaration): void {
  const holder = versionHolders.getOrInsertComputed(statement.module, () => {
    rewriter.insert(statement, () =>
      addBlockAfter(statement, "terraform", [
        "# An earlier release may import an instance again once it has moved. Delete this with the import blocks.",
        `required_version = ${quote(`>= ${IMPORT_VERSION}`)}`,
      ]),
    );
    return statement;
  });
  rewriter.join(holder, statement);
}

function rewriteImport(code: KeyCode, statement: Declaration, target: Index): Refusal | undefined {
  const { block, evaluations } = code.conversion;
  const { rewriter } = code.context;
  const { file, module } = statement;
  const refusal = editRefusal(module.project, statement, "it is imported");
  if (refusal) return refusal;
  rewriter.join(block, statement);

  const [position, written] = [literalOf(target.key), constantAddress(target.source)];
  const brackets = { file, node: { start: target.source.end, end: target.end } };
  const addressed = evaluations.filter(
    ({ instance }) => written === undefined || isAddressed(instance, module, formatAddress(written), block),
  );
  const key = keyAtPosition(addressed, position ?? NaN);
  const subject = `the import block at ${placeOfBlock(statement)} names an instance by`;
  if (key === undefined)
    return refuse("fixed-index-needed", `${subject} a position that has no one key`, DELETE_IMPORT);
  if (constraintAllowingOlder([module], IMPORT_VERSION)) {
    const why = `${subject} its position, and Terraform before ${IMPORT_VERSION} may import it again once it has moved`;
    return refuse("old-terraform", why, `${DELETE_IMPORT} Or raise required_version to ${IMPORT_VERSION} or later.`);
  }
  if (requiredVersions(module).length === 0) requireVersion(code.context, statement);
  return void rewriter.replace(block, brackets, () => `[${quote(key)}]`);
}

/** Rewrites the `import` blocks that name the block's instances, in its module and in those above. */
export function rewriteImports(code: KeyCode): Refusal | undefined {
  const { block } = code.conversion;
  for (const { module, address } of addressesFromCallers(block)) {
    const isTested = testFilesOf(module).some(
      (file) =>
        !block.module.testFiles.includes(file) &&
        ["[", ".*", ".0"].some((step) => file.text.includes(block.address + step)),
    );
    if (isTested)
      return refuse(
        "unrewritable-file",
        `a test of ${module.name} names its instances`,
        "Convert the block and the test by hand.",
      );
    for (const statement of module.blocksOfKind("import")) {
      const to = module.project.mayMention(statement, block.name) ? statement.argument("to") : undefined;
      const target = to && indexInto(address, unwrap(to.node));
      const refusal = target && rewriteImport(code, statement, target);
      if (refusal) return refusal;
    }
  }
  return undefined;
}
