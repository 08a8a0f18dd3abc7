import path from "node:path";
import { attributeOf } from "../../hcl/access.ts";
import { restyle } from "../../hcl/edit.ts";
import type { HclFile } from "../../hcl/file.ts";
import { lineStart } from "../../hcl/lines.ts";
import { quote } from "../../hcl/quote.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { Attribute } from "../../hcl/syntax.ts";
import { sourceOf } from "../../terraform/config/call-source.ts";
import { type Declaration, hasState } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesThrough, notesOnAddresses, rangeOfSteps, requireNoRemovalInside } from "../boundary/addresses.ts";
import { FixBuilder } from "../boundary/fix-builder.ts";
import { localSource, rebaseSource } from "../boundary/nested-calls.ts";
import { declarationNamed } from "../boundary/operands.ts";
import { addRequirements, BUILT_IN_PROVIDER, providerRequirements, providersText } from "../boundary/providers.ts";
import { RefusalError, reportOrRefusal, throwIfRefused } from "../boundary/refusal-error.ts";
import { blockText, heredocsIn, layOut, requireSameLineEnds } from "../boundary/text.ts";
import { replace } from "../edits/block-edits.ts";
import { byPosition } from "../edits/removals.ts";
import { BlockMoves } from "../moves/block-moves.ts";
import type { Context, Refactoring, Report } from "../report.ts";
import { Uses } from "../uses.ts";
import { listed, placeIn } from "../wording.ts";
import { type Crossing, crossingsOf, valueText } from "./crossings.ts";
import { type Destination, destinationModule, requireUnnoticed } from "./destination.ts";
import { extendCall } from "./existing-call.ts";
import { outputBlock, ownValue, passedAs, variableBlock } from "./interface.ts";
import { type MovedCode, movedCodeOf, movedText } from "./moved-code.ts";
import { namesFor } from "./names.ts";
import { providerUse, type ProviderUse, versionsBlock } from "./providers.ts";
import { inwardReferences, rewriteReads } from "./rewrites.ts";
import { isForTofuOnly, whyImmovable, withCompanions } from "./selection.ts";

export interface ExtractOptions {
  /** Resources, data sources, calls or locals, such as `aws_vpc.main`. */
  addresses: readonly string[];
  /** The name of the call, new or already there. */
  module: string;
  /** The new module's folder, relative to the module that the blocks leave. `modules/NAME` by default. */
  source?: string;
}

/** Moves blocks into a child module, with the variables, outputs and `moved` blocks that keep every plan the same. */
export function extract({ addresses, module: name, source }: ExtractOptions): Refactoring {
  const run = (module: Module, context: Context): Report[] => {
    const named = [...new Set(addresses.map((address) => declarationNamed(module, address)))];
    if (!named[0]) throw new SourceError(module.dir, "name at least one block to extract");
    const failure = `${listed(named.map(({ address }) => address))} cannot go into module.${name}.`;
    return reportOrRefusal(named[0], failure, () =>
      new Extraction(module, named, destinationModule(module, name, source)).report(context),
    );
  };
  return { id: "extract", run };
}

function byName([, a]: [Crossing, string], [, b]: [Crossing, string]): number {
  return a < b ? -1 : 1;
}

class Extraction {
  private readonly fix = new FixBuilder();
  private readonly uses: Uses;
  private readonly members: Set<Declaration>;
  private readonly extension: string;
  /** The file whose line ends the new files take. */
  private readonly like: HclFile;

  constructor(
    private readonly module: Module,
    private readonly named: readonly Declaration[],
    private readonly destination: Destination,
  ) {
    const first = named[0]!;
    for (const block of named) {
      const refusal = whyImmovable(block) ?? this.whyUnwelcome(block);
      if (refusal) throw refusal;
    }
    this.uses = new Uses(module);
    this.members = withCompanions(named, this.uses, (block) => !this.whyUnwelcome(block));
    this.extension = isForTofuOnly(first) ? "tofu" : "tf";
    this.like = ([...this.members].find(({ text }) => heredocsIn(text).length > 0) ?? first).file;
  }

  private whyUnwelcome(block: Declaration): RefusalError | undefined {
    const { module, call } = this.destination;
    if (block === call)
      return new RefusalError("unfit-module", `${block.address} cannot hold itself.`, "Choose another name.");
    if (module.declaration(block.address)) {
      const why = `${module.name} already declares ${block.address}.`;
      return new RefusalError("unfit-module", why, "Rename one of the two with tfmod rename, and run tfmod again.");
    }
    if (isForTofuOnly(block) === isForTofuOnly(call ?? this.named[0]!)) return undefined;
    const why = `Of ${block.address} and ${(call ?? this.named[0]!).address}, only one is in a .tofu file.`;
    return new RefusalError("cannot-cross", why, "Put them into files of one kind, and run tfmod again.");
  }

  report(context: Context): Report {
    const { module, named, members, destination } = this;
    if (destination.call) requireUnnoticed(destination, members, this.uses);
    requireNoRemovalInside(this.uses, [...members]);
    const code = movedCodeOf(members);
    const inputs = this.moveCode(code);
    this.writeOutputs();
    this.writeCall(code, inputs, providerUse(module, [...members]));
    const moves = new BlockMoves(named[0]!, context, destination.call);
    for (const block of [...members].filter(hasState))
      throwIfRefused(moves.add(block, [destination.address, block.address]));
    const along = [...members].slice(named.length).map(({ address }) => address);
    const subject = listed(named.map(({ address }) => address));
    return {
      block: named[0]!,
      message: `${subject} ${named.length > 1 ? "go" : "goes"} into ${destination.address}, in ${destination.module.name}.`,
      notes: [
        ...(along.length > 0 ? [`Used by nothing else, and so taken along: ${listed(along)}.`] : []),
        ...moves.notesOn([...members]),
        ...notesOnAddresses(module),
      ],
      fix: this.fix.build(moves),
    };
  }

  private pathOf(name: string): string {
    return path.join(this.destination.module.dir, `${name}.${this.extension}`);
  }

  /** A new module gets each of the usual files, even one that is empty. */
  private write(name: string, blocks: readonly string[]): void {
    const { module, call } = this.destination;
    const file = this.pathOf(name);
    if (blocks.length === 0 && !call) this.fix.files.push({ path: file, before: undefined, after: "" });
    const like = name === "main" ? this.like : (module.files.find(({ isJson }) => !isJson) ?? this.like);
    this.fix.additions.push(...blocks.map((block) => ({ path: file, block, like })));
  }

  /** Writes the blocks and their variables. Gives the call's new arguments. */
  private moveCode(code: readonly MovedCode[]): string[] {
    const { module, members, destination } = this;
    const [references, direct] = inwardReferences(module, members);
    const crossings = crossingsOf(module, references);
    const { call } = destination;
    const reused = new Map(crossings.map((one) => [one, call && (passedAs(call, one) ?? ownValue(call, one))]));
    const added = namesFor(
      destination.module,
      "var",
      crossings.filter((one) => !reused.get(one)),
    );
    const texts = new Map(crossings.map((one) => [one, reused.get(one) ?? `var.${added.get(one)}`]));
    const calls = [...members].filter(({ kind }) => kind === "module");
    const { dir } = destination.module;
    const to = (call && sourceOf(call)) ?? localSource(module.dir, dir);
    const sources = calls.flatMap((nested) => rebaseSource(nested, { from: ".", to, dir }));
    const sorted = [...direct, ...sources, ...rewriteReads(module, texts)].sort(byPosition);
    const edits = Map.groupBy(sorted, ({ file }) => file);
    const existing = module.project.file(this.pathOf("main"));
    for (const member of members) requireSameLineEnds(member, (existing?.text.trim() ? existing : this.like).eol);
    this.write(
      "main",
      code.map((one) => movedText(one, edits.get(one.file) ?? [])),
    );
    const variables = [...added].sort(byName);
    this.write(
      "variables",
      variables.map(([crossing, name]) => variableBlock(name, crossing)),
    );
    return variables.map(([crossing, name]) => `${name} = ${valueText(crossing)}`);
  }

  private writeOutputs(): void {
    const { module, members, destination, uses } = this;
    const addresses = new Set([...members].map(({ address }) => address));
    const references = [...addresses].flatMap((address) => uses.referencesTo(address));
    const outside = references.filter(({ holder }) => !members.has(module.owner(holder)));
    const outputs = [...namesFor(destination.module, "output", crossingsOf(module, outside))].sort(byName);
    const texts = new Map(outputs.map(([crossing, name]) => [crossing, `${destination.address}.${name}`]));
    this.fix.edit(rewriteReads(module, texts));
    this.write(
      "outputs",
      outputs.map(([crossing, name]) => outputBlock(name, crossing)),
    );
    for (const use of addressesThrough(uses, addresses)) {
      const range = rangeOfSteps(use, 1);
      this.fix.edit([replace(use.file, range, `${destination.address}.${use.file.slice(range)}`)]);
      // Terraform takes no `provider` in an import into a module. The resource's own applies.
      const provider = use.block.type === "import" ? attributeOf(use.block, "provider") : undefined;
      if (provider) this.removeArgument(use.file, provider);
    }
  }

  private removeArgument(file: HclFile, argument: Attribute): void {
    if (file.isJson) {
      const why = `The import at ${placeIn(this.module, file, argument)} has a provider, which an import into a module cannot.`;
      throw new RefusalError("unrewritable-file", why, "Delete that argument, and run tfmod again.");
    }
    this.fix.remove(file, { start: lineStart(file.text, argument.start), end: argument.end });
  }

  /** A new call takes the place of the first block that was named. */
  private writeCall(code: readonly MovedCode[], inputs: readonly string[], providers: ProviderUse): void {
    const { module, destination, fix } = this;
    const { call, name } = destination;
    const whole = code.filter(({ isWholeBlock }) => isWholeBlock);
    const place = call ? undefined : whole.find(({ members }) => members.some((one) => this.named.includes(one)));
    for (const { file, extents } of code.filter((one) => one !== place)) {
      for (const extent of extents) fix.remove(file, extent);
    }
    // Terraform takes the built-in provider for hashicorp/terraform when a module that does not declare it passes it on.
    const builtIn = providers.requirements.filter(
      (one) => one.name === BUILT_IN_PROVIDER && !providerRequirements(module).has(one.name),
    );
    addRequirements(
      fix,
      module,
      builtIn.map((one) => ({ ...one, aliases: [] })),
      this.named[0]!.file,
    );
    if (call) return extendCall(fix, { ...destination, call }, inputs, providers);
    const { configurations } = providers;
    const passed = configurations.some((one) => one.includes(".")) ? configurations : [];
    const text = layOut(
      blockText(
        `module "${name}"`,
        [`source = ${quote(localSource(module.dir, destination.module.dir))}`],
        passed.length > 0 ? [providersText(passed.map((one) => [one, one]))] : [],
        inputs,
      ),
    );
    const { file } = this.named[0]!;
    if (place) fix.edit([replace(place.file, place.extents[0]!, restyle(text, place.file))]);
    else fix.additions.push({ path: file.path, block: text, like: file });
    this.write("versions", [versionsBlock(module, providers)]);
  }
}
