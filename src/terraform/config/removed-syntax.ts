import { literalOf } from "../../hcl/access.ts";
import { leniently } from "../../hcl/source-error.ts";
import type { Block } from "../../hcl/syntax.ts";
import { walk } from "../../hcl/walk.ts";
import type { Declaration } from "./declaration.ts";
import type { Module } from "./module.ts";

const MAY_CALL = /(?<![\w.:-])(?:list|map)\((?!(?:string|number|bool|any)\)|object\()/;
const MAY_QUOTE_TYPE = /\btype\s*=\s*"/;

function removedCallIn({ attributes, blocks }: Block): string | undefined {
  let name: string | undefined;
  for (const { value } of attributes) {
    walk(value, (node, parents) => {
      // `try` and the branch that is not taken hide the error.
      const isHidden = parents.some((one) => one.kind === "conditional" || (one.kind === "call" && one.name === "try"));
      if (node.kind === "call" && ["list", "map"].includes(node.name) && !isHidden) name ??= `${node.name}()`;
    });
  }
  return name ?? blocks.map(removedCallIn).find(Boolean);
}

function removedSyntaxOf(written: Declaration): string | undefined {
  const { kind, text } = written;
  if (kind === "variable")
    return MAY_QUOTE_TYPE.test(text) && typeof literalOf(written.argument("type")?.node) === "string"
      ? "a quoted type"
      : undefined;
  return MAY_CALL.test(text) ? removedCallIn(written.block) : undefined;
}

const found = new WeakMap<Module, string | undefined>();

/** A sign that a module runs only on Terraform 0.14 or older, whatever `required_version` says, as a clause. */
export function whyLegacy(module: Module): string | undefined {
  return found.getOrInsertComputed(module, () => {
    const files = module.files.filter(
      ({ isJson, text }) => !isJson && (MAY_CALL.test(text) || MAY_QUOTE_TYPE.test(text)),
    );
    for (const written of files.flatMap((file) => leniently(() => module.blocksIn(file)) ?? [])) {
      const syntax = leniently(() => removedSyntaxOf(written));
      const file = module.project.repository.relative(written.file.path);
      if (syntax) return `${file} has ${syntax}, which Terraform 0.15 removed`;
    }
    return undefined;
  });
}
