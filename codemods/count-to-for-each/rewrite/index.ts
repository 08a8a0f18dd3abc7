import { addTo, memo } from "../../../src/common/memo.ts";
import { attributeOf } from "../../../src/hcl/access.ts";
import { isCall } from "../../../src/refactor/count/lists.ts";
import { type BlockReference, positionalReferencesTo } from "../../../src/refactor/edits/block-references.ts";
import { rescuedComments } from "../../../src/refactor/edits/comments.ts";
import type { Fix, StateChange } from "../../../src/refactor/fix.ts";
import type { IdFlow } from "../../../src/refactor/keys/id-flow.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import type { Refusal } from "../../../src/refactor/refusal.ts";
import type { Context } from "../../../src/refactor/report.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { type Reference, referencesTo } from "../../../src/terraform/config/references.ts";
import type { Conversion } from "../conversion.ts";
import { RewriteContext } from "./context.ts";
import { rewriteBlock } from "./for-each.ts";
import { fitsMap, idFlowRefusal, KeyForwarder } from "./forward-keys.ts";
import { rewriteImports } from "./imports.ts";
import { deferralRefusal, type IndexUse, indexUsesOf, useRefusal } from "./index-uses.ts";
import { KeyCode } from "./key-code.ts";
import { isInReplaced, rewriteReference, shadowRefusal } from "./references.ts";
import { mustHideKeys } from "./validation.ts";

export interface Rewritten {
  /** With no refusal where a file did not parse. If there are any, the rest must be rewritten again without them. */
  refusals: Map<Declaration, Refusal | undefined>;
  results: Map<Declaration, { fix: Fix; uses: IndexUse[]; references: BlockReference[] }>;
}

interface BlockRewrite {
  code: KeyCode;
  uses: IndexUse[];
  references: BlockReference[];
}

/** Whether IDs can arrive as a map: nothing that counts them, or reads those blocks, may care about their order. */
function isOrderFree(works: readonly BlockRewrite[], idFlow: IdFlow, all: readonly BlockRewrite[]): boolean {
  const [first] = works;
  if (!first || !fitsMap(idFlow)) return false;
  const isPassedOn = (block: Declaration): boolean =>
    all.some(
      ({ code }) =>
        code.conversion.source.idFlow &&
        code.conversion.needs.includes(block) &&
        code.conversion.source !== first.code.conversion.source,
    );
  const needsOrder = works.some(
    ({ code, uses, references }) =>
      code.conversion.isLimited ||
      isPassedOn(code.conversion.block) ||
      uses.some(({ kind }) => kind === "position") ||
      references.some(({ kind, reference }) => (kind === "all" || kind === "one") && !isInReplaced(code, reference)) ||
      code.conversion.block.module.blocksOfKind("import").length > 0,
  );
  const isIndifferent = (reference: Reference): boolean => {
    const parent = reference.parents.at(-1);
    return (
      (parent !== undefined && isCall(parent, "length")) ||
      works.some(({ uses }) =>
        uses.some((one) => one.kind === "item" && reference.parents.at(-1) === one.lookup.nodePath.node),
      )
    );
  };
  const readers = idFlow.kind === "input" ? referencesTo(idFlow.variable.module, idFlow.variable.address) : [];
  const isTested = idFlow.kind === "input" && idFlow.variable.module.testFiles.length > 0;
  return !needsOrder && !isTested && readers.every(isIndifferent);
}

function forwardKeys(
  context: RewriteContext,
  works: readonly BlockRewrite[],
  attempt: (work: BlockRewrite, step: () => Refusal | undefined) => void,
): void {
  const forwarder = new KeyForwarder(context);
  const bySource = new Map<KeySource, BlockRewrite[]>();
  for (const work of works) addTo(bySource, work.code.conversion.source, work);
  for (const [{ idFlow, owner }, sharing] of bySource) {
    const work = sharing.find(({ code }) => code.conversion.block === owner);
    if (!idFlow || !work) continue;
    attempt(work, () => {
      const refusal = idFlowRefusal(idFlow);
      if (refusal) return refusal;
      const as = isOrderFree(sharing, idFlow, works) ? "map" : "keys";
      const text =
        as === "map" && idFlow.kind === "input" ? forwarder.retype(idFlow, owner) : forwarder.send(idFlow, as, owner);
      for (const { code } of sharing) code.forwarded = { as, text };
      return undefined;
    });
  }
}

function firstRefusal<T>(items: readonly T[], find: (item: T) => Refusal | undefined): Refusal | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/** One fix for each set of blocks whose edits belong together. */
function collectFixes(context: RewriteContext, works: readonly BlockRewrite[]): Rewritten["results"] {
  const { rewriter } = context;
  const counts = new Set(
    works.map(
      ({
        code: {
          conversion: { block },
        },
      }) => `${attributeOf(block.block, "count")?.start}:${block.file.path}`,
    ),
  );
  // A `for_each` can reuse a local that a reference needed, so it is written after the references.
  const edits = rewriter.edits(({ start }, file) => counts.has(`${start}:${file.path}`));
  const fixes = new Map<Declaration, Fix & { state: StateChange[] }>();
  const fixOf = (member: Declaration): ReturnType<typeof fixes.get> & object =>
    memo(fixes, rewriter.groupOf(member), () => ({ edits: [], state: [] }));
  for (const { owner, edit } of [...rescuedComments(edits), ...edits]) fixOf(owner).edits.push(edit);
  return new Map(
    works.map(
      ({
        code: {
          conversion: { block, moves },
        },
        uses,
        references,
      }) => {
        const fix = fixOf(block);
        for (const move of moves) fix.state.push(move);
        return [block, { fix, uses, references }];
      },
    ),
  );
}

export function rewrite(conversions: readonly Conversion[], run: Context): Rewritten {
  const context = new RewriteContext();
  const refusals: Rewritten["refusals"] = new Map();
  const attempt = ({ code }: BlockRewrite, step: () => Refusal | undefined): void => {
    const outcome = run.attempt(() => ({ refusal: step() }));
    if (!outcome || outcome.refusal) refusals.set(code.conversion.block, outcome?.refusal);
  };
  for (const conversion of conversions) context.codes.set(conversion.block, new KeyCode(context, conversion));
  const works = [...context.codes.values()].map((code): BlockRewrite => ({
    code,
    uses: indexUsesOf(code),
    references: [],
  }));

  for (const work of works) {
    const { code, uses } = work;
    const { needs, count } = code.conversion;
    for (const other of count.leader ? [...needs, count.leader.block] : needs)
      context.rewriter.join(other, code.conversion.block);
    for (const one of uses.filter((use) => use.kind === "partner")) {
      context.replaced.add(one.lookup.nodePath.node);
      context.rewriter.join(one.partner, code.conversion.block);
    }
    attempt(work, () => {
      work.references = positionalReferencesTo(code.conversion.block);
      const { block, source } = code.conversion;
      if (source.owner !== block || work.references.length > 0) context.reused.add(source);
      return deferralRefusal(code) ?? firstRefusal(uses, (one) => useRefusal(one) ?? shadowRefusal(code, one.use));
    });
  }
  if (refusals.size === 0) forwardKeys(context, works, attempt);
  if (refusals.size > 0) return { refusals, results: new Map() };

  for (const { code, uses } of works) rewriteBlock(code, uses);
  for (const work of works) {
    const { code, references } = work;
    attempt(work, () => {
      code.hidesKeys = mustHideKeys(code, references);
      return firstRefusal(references, (read) => rewriteReference(code, read)) ?? rewriteImports(code);
    });
  }
  return { refusals, results: refusals.size === 0 ? collectFixes(context, works) : new Map() };
}
