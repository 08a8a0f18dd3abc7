import type { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { type Directive, directivesAbove, directivesIn } from "../../terraform/config/directives.ts";
import { unknownName } from "./nearest.ts";
import type { Registry } from "./registry.ts";

const [BLOCK, FILE] = ["tfmod-ignore", "tfmod-ignore-file"];

function idsIn(directives: Directive[], name: string): string[] {
  return directives.flatMap((directive) => (directive.name === name ? directive.value.split(/\s*,\s*/) : []));
}

/** What `tfmod-ignore` comments keep codemods away from. */
export class Ignores {
  private readonly wholeFile = new WeakMap<HclFile, string[]>();

  constructor(private readonly registry: Registry) {}

  has(id: string, block: Declaration): boolean {
    return [block, ...block.overrides].some(
      (written) => this.inFile(written.file).includes(id) || idsIn(directivesAbove(written), BLOCK).includes(id),
    );
  }

  /** The IDs that a whole file ignores. A comment that would silently fail to protect a block is an error. */
  inFile(file: HclFile): string[] {
    return this.wholeFile.getOrInsertComputed(file, () => {
      const directives = directivesIn(file).filter(({ name }) => name.startsWith("tfmod-ig"));
      for (const directive of directives) {
        const problem = this.problemWith(directive) ?? whyMisplaced(file, directive);
        if (problem) throw new SourceError(file.path, problem, file.position(directive.offset));
      }
      return idsIn(directives, FILE);
    });
  }

  private problemWith(directive: Directive): string | undefined {
    const { name, value } = directive;
    if (name !== BLOCK && name !== FILE) return unknownName("comment", name, [BLOCK, FILE]);
    if (value === "") return `name the codemods to ignore, as in "# ${name}: count-to-for-each"`;
    return idsIn([directive], name).flatMap((id) => this.registry.whyUnknown(id) ?? [])[0];
  }
}

function whyMisplaced(file: HclFile, { name, offset }: Directive & { offset: number }): string | undefined {
  if (name !== BLOCK) return undefined;
  const next = file.outline.find(({ end }) => end > offset);
  const distance = next ? file.position(next.start).line - file.position(offset).line : 0;
  const isAbove = next && distance > 0 && distance <= file.commentsAbove(next.start).length;
  return isAbove ? undefined : `${BLOCK} must stand directly above a top-level block, with no blank line between`;
}
