import { isCall, repetitionIn } from "../../../src/hcl/access.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { positionKeysOf } from "../../../src/refactor/count/position-keys.ts";
import { type BlockReference, positionalReferencesTo } from "../../../src/refactor/edits/block-references.ts";
import { rescuedComments } from "../../../src/refactor/edits/comments.ts";
import type { Fix, StateChange } from "../../../src/refactor/fix.ts";
import type { IdFlow } from "../../../src/refactor/keys/id-flow.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Context } from "../../../src/refactor/report.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import { type Reference, referencesTo } from "../../../src/terraform/config/references.ts";
import type { Conversion } from "../conversion.ts";
import { RewriteContext } from "./context.ts";
import { rewriteBlock } from "./for-each.ts";
import { fitsMap, idFlowRefusal, KeyForwarder, needsMap } from "./forward-keys.ts";
import { rewriteImports } from "./imports.ts";
import { collectionsKeyedBy, indexLoopsBehind } from "./index-loops.ts";
import { deferralRefusal, type IndexUse, indexUsesOf, mayExceed, useRefusal } from "./index-uses.ts";
import { KeyCode } from "./key-code.ts";
import { termsOf } from "./numbers.ts";
import { type NumberUser, Pins } from "./pins.ts";
import { hasPlainLoop, rekeyedReferences, rekeyRefusal } from "./position-keyed.ts";
import { isInReplaced, positionalReaders, rewriteReferences, shadowRefusal } from "./references.ts";
import { fixedItemReads, type PositionalReads } from "./remaining.ts";
import { mustHideKeys } from "./validation.ts";

export interface Rewritten {
  /** With no refusal where a file did not parse. If there are any, the rest must be rewritten again without them. */
  refusals: Map<Declaration, Refusal | undefined>;
  results: Map<Declaration, RewrittenBlock>;
}

export interface RewrittenBlock {
  fix: Fix;
  positions: PositionalReads;
  /** The input that the block's own list was, and that is now a map. */
  retyped?: Declaration;
}

interface BlockRewrite {
  code: KeyCode;
  uses: IndexUse[];
  references: BlockReference[];
  numbered: NumberUser[];
  unpinnedLoops: string[];
}

const ORDER_IS_READ = refuse(
  "computed-keys",
  "its items are not known until apply, and other code needs them as a list",
  "Write the items as a map with a name for each, and use for_each.",
);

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
      (idFlow.kind === "entries" && code.conditions.length > 0) ||
      (positionKeysOf(code.conversion.block) !== undefined && !hasPlainLoop(code)) ||
      isPassedOn(code.conversion.block) ||
      uses.some(({ kind }) => kind === "position" || kind === "number") ||
      references.some(({ kind, reference }) => (kind === "all" || kind === "one") && !isInReplaced(code, reference)) ||
      code.conversion.block.module.blocksOfKind("import").length > 0,
  );
  const isIndifferent = (reference: Reference): boolean => {
    const parent = reference.parents.at(-1);
    return (
      (parent !== undefined && isCall(parent, "length")) ||
      works.some(
        ({ code, uses }) =>
          positionKeysOf(code.conversion.block)?.loop.node.collection === reference.node ||
          uses.some((one) => one.kind === "item" && parent === one.lookup.nodePath.node),
      )
    );
  };
  const retyped = idFlow.kind === "input" ? idFlow.variable : idFlow.kind === "named" ? idFlow.holder : undefined;
  return !needsOrder && (!retyped || referencesTo(retyped.module, retyped.address).every(isIndifferent));
}

function forwardKeys(
  context: RewriteContext,
  works: readonly BlockRewrite[],
  attempt: (work: BlockRewrite, step: () => Refusal | undefined) => void,
): void {
  const forwarder = new KeyForwarder(context);
  const bySource = Map.groupBy(works, (work) => work.code.conversion.source);
  for (const [{ idFlow, owner }, sharing] of bySource) {
    const work = sharing.find(({ code }) => code.conversion.block === owner);
    if (!idFlow || !work) continue;
    attempt(work, () => {
      const refusal = idFlowRefusal(idFlow);
      if (refusal) return refusal;
      const as = isOrderFree(sharing, idFlow, works) ? "map" : "keys";
      if (as !== "map" && needsMap(idFlow)) return ORDER_IS_READ;
      const text =
        as === "map" && idFlow.kind === "input" ? forwarder.retype(idFlow, owner) : forwarder.send(idFlow, as, owner);
      for (const { code } of sharing) code.forwarded = { as, text };
      return undefined;
    });
  }
}

/** One fix for each set of blocks whose edits belong together. */
function collectFixes(context: RewriteContext, works: readonly BlockRewrite[]): Rewritten["results"] {
  const { rewriter, locals, codes } = context;
  const counts = new Set([...codes.keys()].map((block) => `${repetitionIn(block.block)?.start}:${block.file.path}`));
  // A `for_each` can reuse a local that a reference needed, so it is written after the references.
  const written = rewriter.edits(({ start }, file) => counts.has(`${start}:${file.path}`));
  const edits = [...written, ...locals.edits()];
  const fixes = new Map<Declaration, Fix & { state: StateChange[] }>();
  const fixOf = (member: Declaration): Fix & { state: StateChange[] } =>
    fixes.getOrInsertComputed(rewriter.groupOf(member), () => ({ edits: [], state: [] }));
  for (const { owner, edit } of [...rescuedComments(edits), ...edits]) fixOf(owner).edits.push(edit);
  const [readersOf, chosenBy] = [new Map<Declaration, string[]>(), new Map<Declaration, string[]>()];
  for (const { code, references } of works) {
    const { block } = code.conversion;
    for (const reader of positionalReaders(code, references)) {
      readersOf.getOrInsert(block, []).push(reader.address);
      chosenBy.getOrInsert(reader, []).push(block.address);
    }
  }
  return new Map(
    works.map(({ code, uses, numbered, unpinnedLoops }) => {
      const { block, moves } = code.conversion;
      const fix = fixOf(block);
      const assumptions = numbered.flatMap(({ list }) => list.pinned?.assumptions ?? []);
      for (const change of moves) fix.state.push(change);
      fix.state.push(...assumptions.filter((one) => !fix.state.includes(one)));
      const overruns = code.mayExceed && code.conversion.deferral ? [block.address] : [];
      const [readers = [], chosen = []] = [readersOf.get(block), chosenBy.get(block)];
      const fixed = fixedItemReads(code.conversion);
      const positions = { uses, numbered, unpinnedLoops, fixed, readers, chosen, overruns };
      const { idFlow, owner } = code.conversion.source;
      const isRetyped = owner === block && idFlow?.kind === "input" && code.forwarded?.as === "map";
      return [block, { fix, positions, retyped: isRetyped ? idFlow.variable : undefined }];
    }),
  );
}

/** Finds what reads a block, and joins it with the blocks that it must be converted with. */
function prepare(work: BlockRewrite): Refusal | undefined {
  const { code, uses } = work;
  const { context } = code;
  const { block, source, needs, count } = code.conversion;
  for (const other of count.leader ? [...needs, count.leader.block] : needs) context.rewriter.join(other, block);
  for (const one of uses.filter((use) => use.kind === "partner")) {
    context.replaced.add(one.lookup.nodePath.node);
    context.rewriter.join(one.partner, block);
  }
  const keys = positionKeysOf(block);
  if (keys?.leader) context.rewriter.join(keys.leader, block);
  work.references = keys ? rekeyedReferences(code) : positionalReferencesTo(block);
  const readsPosition = uses.some(({ kind }) => kind === "position" || kind === "number");
  if (source.owner !== block || work.references.length > 0 || readsPosition || count.product)
    context.reused.add(source);
  return (
    (keys && rekeyRefusal(code, keys)) ??
    deferralRefusal(code) ??
    uses.map((one) => useRefusal(one) ?? shadowRefusal(code, one.use)).find(Boolean)
  );
}

/** Rewrites a block, and pins its numbers and those of the loops that make its lists. */
function rewriteWithPins(work: BlockRewrite, pins: Pins): undefined {
  const { code, uses } = work;
  const { block, source } = code.conversion;
  const at = (node: Expression): Located => ({ file: block.file, node });
  const sums = uses.flatMap((one) =>
    "role" in one && one.role.kind === "number" ? termsOf(one.role.sum, one.use).map(at) : [],
  );
  const own = uses.some(({ kind }) => kind === "number") ? pins.addBlock(code, sums) : undefined;
  if (own) work.numbered.push(own);
  rewriteBlock(code, uses, () => pins.orderOf(own as NumberUser));

  const lists = [source.selector.list, ...uses.flatMap(({ use }) => collectionsKeyedBy(use).map(at))];
  for (const loop of indexLoopsBehind(block, lists)) {
    const user = pins.addLoop(loop);
    if (user === undefined || (user !== "map" && loop.readsPosition)) work.unpinnedLoops.push(loop.holder.address);
    if (typeof user !== "object") continue;
    work.numbered.push(user);
    code.context.rewriter.join(block, user.owner);
  }
}

export function rewrite(conversions: readonly Conversion[], run: Context): Rewritten {
  const context = new RewriteContext();
  const refusals: Rewritten["refusals"] = new Map();
  const attempt = ({ code }: BlockRewrite, step: () => Refusal | undefined): void => {
    const outcome = run.attempt(() => ({ refusal: step() }));
    if (!outcome || outcome.refusal) refusals.set(code.conversion.block, outcome?.refusal);
  };
  for (const conversion of conversions) context.add(new KeyCode(context, conversion));
  const codes = [...context.codes.values()];
  for (const code of codes) code.mayExceed = mayExceed(code);
  const works = codes.map((code): BlockRewrite => ({
    code,
    uses: indexUsesOf(code),
    references: [],
    numbered: [],
    unpinnedLoops: [],
  }));

  for (const work of works) attempt(work, () => prepare(work));
  if (refusals.size === 0) forwardKeys(context, works, attempt);
  if (refusals.size > 0) return { refusals, results: new Map() };

  const pins = new Pins(context);
  for (const work of works) attempt(work, () => rewriteWithPins(work, pins));
  for (const work of works) {
    const { code, references } = work;
    attempt(work, () => {
      code.hidesKeys = mustHideKeys(code, references);
      return rewriteReferences(code, references) ?? rewriteImports(code);
    });
  }
  if (refusals.size > 0) return { refusals, results: new Map() };
  pins.write();
  return { refusals, results: collectFixes(context, works) };
}
