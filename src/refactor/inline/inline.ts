import { extname, join } from "node:path";
import { restyle } from "../../hcl/edit.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { type Declaration, hasState } from "../../terraform/config/declaration.ts";
import { folderInWords } from "../../terraform/config/module-names.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesThrough, notesOnAddresses, rangeOfSteps, requireNoRemovalInside } from "../boundary/addresses.ts";
import { FixBuilder } from "../boundary/fix-builder.ts";
import { declarationNamed } from "../boundary/operands.ts";
import { RefusalError, reportOrRefusal, throwIfRefused } from "../boundary/refusal-error.ts";
import { blockText, layOut } from "../boundary/text.ts";
import { withAttachedComments } from "../edits/attached-comments.ts";
import { replace } from "../edits/block-edits.ts";
import { BlockMoves } from "../moves/block-moves.ts";
import { movesFiles } from "../moves/moved-blocks.ts";
import type { Context, Refactoring, Report } from "../report.ts";
import { Uses } from "../uses.ts";
import { listed, placeIn } from "../wording.ts";
import { carriedCode, carriedHistory, keptVariables } from "./carried-code.ts";
import { preconditionsOf } from "./conditions.ts";
import type { Definition } from "./definitions.ts";
import { InlinedNames } from "./names.ts";
import { InlinedProviders } from "./providers.ts";
import { calleeToInline } from "./requirements.ts";
import { deleteIfUnused } from "./unused-module.ts";
import { Values } from "./values.ts";

export interface InlineOptions {
  /** `module.NAME` */
  call: string;
}

/** Puts a local module's blocks in the place of one call, with the `moved` blocks that keep every plan the same. */
export function inline({ call: address }: InlineOptions): Refactoring {
  const run = (module: Module, context: Context): Report[] => {
    if (!address.startsWith("module."))
      throw new SourceError(module.dir, `${address} is not a call, such as module.network`);
    const call = declarationNamed(module, address);
    return reportOrRefusal(call, `${call.address} cannot be inlined.`, () =>
      new Inlining(call, calleeToInline(call), context).report(),
    );
  };
  return { id: "inline", run };
}

const KEPT_VARIABLES =
  "Variables named inlined_* hold the values of blocks that may have no instances. Terraform validates such blocks too, and could reject a constant.";

function localsBlock(locals: readonly Definition[]): string[] {
  const lines = locals.flatMap(({ name, text, comments }, at) => [
    ...(at > 0 && comments.length + locals[at - 1]!.comments.length > 0 ? [""] : []),
    ...comments,
    `${name} = ${text}`,
  ]);
  return lines.length > 0 ? [blockText("locals", lines)] : [];
}

function namedBlocksOf(module: Module): Declaration[] {
  return [
    ...["resource", "data", "ephemeral", "module"].flatMap((kind) => module.declarations(kind)),
    ...module.blocksOfKind("check"),
    ...module.blocksOfKind("locals").flatMap((block) => [...module.localsIn(block).values()]),
  ];
}

/** The comments that some code lacks. A comment that is given twice must be there twice. */
function missingFrom(code: string, comments: readonly string[]): string[] {
  const missing: string[] = [];
  let rest = code;
  for (const comment of comments) {
    if (rest.includes(comment)) rest = rest.replace(comment, "");
    else missing.push(comment);
  }
  return missing;
}

class Inlining {
  private readonly fix = new FixBuilder();
  private readonly moves: BlockMoves;
  private readonly uses: Uses;
  private readonly names: InlinedNames;
  private readonly values: Values;

  constructor(
    private readonly call: Declaration,
    private readonly callee: Module,
    context: Context,
  ) {
    const { module } = call;
    this.moves = new BlockMoves(call, context, call);
    throwIfRefused(this.moves.appliedIn(module).whyOtherCodeMayBeApplied(call));
    requireNoRemovalInside(new Uses(callee), callee.declarations("module"));
    this.uses = new Uses(module);
    this.names = new InlinedNames(call, namedBlocksOf(callee), this.moves);
    this.values = new Values(call, callee, this.names, this.uses);
  }

  report(): Report {
    const { call, callee, fix, moves, names, values } = this;
    const providers = new InlinedProviders(call, callee);
    const preconditions = preconditionsOf(call, callee, values);
    const code = carriedCode(callee, { call, names, values, providers, preconditions });
    const variables = keptVariables(call, values).map(layOut);
    const path = join(call.module.dir, `variables${extname(call.file.path)}`);
    fix.additions.push(...variables.map((block) => ({ path, block, like: call.file })));
    const readers = this.uses.referencesTo(call.address).filter(({ holder }) => holder !== call);
    fix.edit(readers.flatMap((reference) => values.editsOf(reference)));
    providers.keepRequirements(fix);
    this.replaceCall([...localsBlock(values.inputs), ...code, ...localsBlock(values.results)]);
    this.rewriteAddresses();
    this.writeMoves();
    const deletion = deleteIfUnused(call, callee);
    fix.files.push(...deletion.files);
    const renamed = [...names.addresses].flatMap(([{ address }, to]) => (address === to ? [] : `${address} to ${to}`));
    const hosts = [...preconditions.keys()].map((block) => names.addressOf(block)!);
    const notes = [
      ...(renamed.length > 0 ? [`Renamed, as the names are taken: ${listed(renamed)}.`] : []),
      ...(hosts.length > 0 ? [`The module's validations are now preconditions of ${listed(hosts)}.`] : []),
      ...(variables.length > 0 ? [KEPT_VARIABLES] : []),
      deletion.note,
      ...moves.notesOn([...names.addresses.keys()]),
      ...notesOnAddresses(call.module),
    ];
    return {
      block: call,
      message: `The blocks in ${folderInWords(callee)} take the place of ${call.address}.`,
      notes,
      fix: fix.build(moves),
    };
  }

  /** The comments inside the call that no value has taken along go first. */
  private replaceCall(blocks: readonly string[]): void {
    const { file, range } = this.call;
    const extent = withAttachedComments(file, range);
    const written = { start: range.start, end: extent.end };
    const comments = missingFrom(
      blocks.join("\n"),
      file.comments(written).map((comment) => file.slice(comment)),
    );
    const text = [comments.join("\n"), ...blocks].filter(Boolean).join("\n\n");
    if (text === "") this.fix.remove(file, written);
    else {
      const gap = extent.start < range.start && file.text.slice(extent.start, range.start).trim() ? "\n" : "";
      this.fix.edit([replace(file, written, gap + restyle(layOut(text), file))]);
    }
  }

  private rewriteAddresses(): void {
    const { call, callee, names } = this;
    for (const use of addressesThrough(this.uses, new Set([call.address]))) {
      const block = use.steps[1] && callee.declaration(use.steps[1].address);
      if (!block) {
        const why = `${placeIn(call.module, use.file, use.block)} names all of ${call.address}, or a block that it lacks.`;
        throw new RefusalError("cannot-cross", why, "Name the module's blocks there one by one, and run tfmod again.");
      }
      this.fix.edit([replace(use.file, rangeOfSteps(use, 2), names.addressOf(block)!)]);
    }
  }

  private writeMoves(): void {
    const { call, callee, fix, names } = this;
    for (const [block, address] of names.addresses)
      if (hasState(block)) throwIfRefused(this.moves.add(block, [address]));
    for (const block of carriedHistory(call, callee)) {
      fix.additions.push(...movesFiles(call.module).map((path) => ({ path, block: layOut(block), like: call.file })));
    }
  }
}
