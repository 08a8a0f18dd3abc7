import { attributeOf, entryOf, repetitionIn } from "../../hcl/access.ts";
import { quote } from "../../hcl/quote.ts";
import type { Block } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { isNarrower } from "../../terraform/config/versions.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import type { FixBuilder } from "../boundary/fix-builder.ts";
import {
  addRequirements,
  BUILT_IN_PROVIDER,
  configurationOf,
  passedProviders,
  providerNamesIn,
  type ProviderRequirement,
  providerRequirements,
  providerSource,
  providersText,
  requirementText,
} from "../boundary/providers.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { layOut } from "../boundary/text.ts";
import { addArgumentAfter, replace } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";

/** Gives a module's blocks, in its caller, the provider configurations that the call gave them. */
export class InlinedProviders {
  private readonly passed: Map<string, string>;
  private readonly outer: ReadonlyMap<string, ProviderRequirement>;

  constructor(
    private readonly call: Declaration,
    private readonly callee: Module,
  ) {
    this.passed = passedProviders(call);
    this.outer = providerRequirements(call.module);
  }

  /** The caller's name for a provider. A default configuration is inherited by its source, whatever it is called. */
  private outerName(name: string): string {
    const { module } = this.call;
    const source = providerSource(this.callee, name);
    const same = [name, ...this.outer.keys()].find((one) => providerSource(module, one) === source);
    if (same !== undefined) return same;
    const configured = module.blocksOfKind("provider").map((block) => block.name);
    if (![...configured, ...providerNamesIn(module)].includes(name)) return name;
    const why = `${name} is ${source} in ${this.callee.name}, and ${providerSource(module, name)} in its caller.`;
    throw new RefusalError(
      "unfit-module",
      why,
      "Give one of the two providers another local name, and run tfmod again.",
    );
  }

  private outerConfiguration(inner: string): string {
    const configuration = this.passed.get(inner) ?? (inner.includes(".") ? undefined : this.outerName(inner));
    if (configuration !== undefined) return configuration;
    throw new RefusalError(
      "unfit-module",
      `${this.call.address} does not pass ${inner}.`,
      "Correct the call's providers.",
    );
  }

  /** For a resource, a data source, a call, or a `check` with a data source. */
  editsFor(holder: Declaration): Edit[] {
    if (holder.kind === "module") return this.editsForCall(holder);
    const blocks = holder.type ? [holder.block] : holder.block.blocks.filter(({ type }) => type === "data");
    return blocks.flatMap((block: Block) => {
      const inner = configurationOf(holder, block);
      const outer = this.outerConfiguration(inner);
      if (outer === inner) return [];
      const written = attributeOf(block, "provider");
      if (written) return [replace(holder.file, written.value, outer)];
      const repetition = repetitionIn(block);
      if (repetition) return addArgumentAfter(holder.file, block, repetition, `provider = ${outer}`);
      return [
        replace(holder.file, { start: block.open + 1, end: block.open + 1 }, `\nprovider = ${outer}\n`),
        ...closed(holder, block),
      ];
    });
  }

  private editsForCall(nested: Declaration): Edit[] {
    const own = passedProviders(nested);
    const entries = new Map([...own].map(([inside, inner]) => [inside, this.outerConfiguration(inner)]));
    // What a call does not pass, it inherits.
    const inherited = [...this.passed].filter(([inner]) => !inner.includes("."));
    for (const [inner, outer] of inherited.some(([inner, outer]) => inner !== outer) ? inherited : []) {
      const inside = nameInside(nested, providerSource(this.callee, inner));
      if (inside !== undefined && !own.has(inside)) entries.set(inside, outer);
    }
    if ([...entries].every(([inside, outer]) => own.get(inside) === outer)) return [];
    const { file, block } = nested;
    const written = attributeOf(block, "providers");
    if (written) return [replace(file, written, providersText(entries))];
    return addArgumentAfter(
      file,
      block,
      attributeOf(block, "version") ?? attributeOf(block, "source"),
      `\n${providersText(entries)}`,
    );
  }

  /** Keeps the module's provider sources and version constraints. */
  keepRequirements(fix: FixBuilder): void {
    const { module } = this.call;
    const added: ProviderRequirement[] = [];
    const edits = [...providerRequirements(this.callee).values()].flatMap((inner) => {
      const name = this.outerName(inner.name);
      const outer = this.outer.get(name);
      const isImplied = providerSource(module, name) === providerSource(this.callee, inner.name);
      const isCalled = this.callee.files.some(({ text }) => text.includes(`provider::${inner.name}::`));
      if (isCalled && name !== inner.name) {
        const why = `${this.callee.name} calls a function of the provider ${inner.name}, which its caller knows as ${name}.`;
        throw new RefusalError("unfit-module", why, "Give the provider one local name in both, and run tfmod again.");
      }
      const isNeeded = isCalled || !isImplied || inner.version !== undefined || name === BUILT_IN_PROVIDER;
      if (!outer && isNeeded) added.push({ ...inner, name, aliases: [] });
      return outer && inner.version ? narrowed(outer, inner.version) : [];
    });
    fix.edit(edits);
    addRequirements(fix, module, added, this.call.file);
  }
}

/** The name under which a call can be passed a provider. Nothing if no module behind the call uses that provider. */
function nameInside(call: Declaration, source: string): string | undefined {
  const [child] = pathsTo(call.module).flatMap((path) => path.child(call) ?? []);
  const isUsedIn = ({ module }: ModulePath): boolean =>
    providerNamesIn(module).some((name) => providerSource(module, name) === source);
  if (!child?.descendants().some(isUsedIn)) return undefined;
  const declared = [...providerRequirements(child.module).keys()].find(
    (name) => providerSource(child.module, name) === source,
  );
  const name = declared ?? /^hashicorp\/(.*)/.exec(source)?.[1];
  if (name !== undefined) return name;
  const why = `${call.address} must now be passed its provider, and ${child.module.name} does not declare ${source}.`;
  throw new RefusalError("unfit-module", why, "Add it to required_providers there, and run tfmod again.");
}

/** A block on one line needs a line for its closing brace once it has two arguments. */
function closed({ file }: Declaration, block: Block): Edit[] {
  const end = block.end - 1;
  const inside = file.text.slice(block.open + 1, end);
  return inside.includes("\n") || inside.trim() === "" ? [] : [replace(file, { start: end, end }, "\n")];
}

function narrowed(outer: ProviderRequirement, constraint: string): Edit[] {
  const { version, written } = outer;
  if (!written || (version !== undefined && isNarrower(version, constraint))) return [];
  const { file, attribute } = written;
  const both = version === undefined || isNarrower(constraint, version) ? constraint : `${version}, ${constraint}`;
  const node = attribute.value.kind === "object" ? entryOf(attribute.value, "version") : attribute.value;
  if (node) return [replace(file, node, quote(both))];
  if (!file.isJson) return [replace(file, attribute, layOut(requirementText({ ...outer, version: both })))];
  const why = `The caller's required_providers is JSON, and lacks the module's constraint on ${outer.name}.`;
  throw new RefusalError("unrewritable-file", why, "Add that version constraint there, and run tfmod again.");
}
