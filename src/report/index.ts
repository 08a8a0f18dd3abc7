import type { Outcome } from "../engine/outcome.ts";
import type { Format, RenderOptions } from "./options.ts";

export type { Format, RenderOptions };

type Renderer = (outcome: Outcome, options: RenderOptions) => string;

const RENDERERS: Record<Format, () => Promise<Renderer>> = {
  text: async () => (await import("./text.ts")).renderText,
  json: async () => (await import("./json.ts")).renderJson,
  sarif: async () => (await import("./sarif.ts")).renderSarif,
  github: async () => (await import("./github.ts")).renderGithub,
  markdown: async () => (await import("./markdown.ts")).renderMarkdown,
};

/** The whole report, errors included. It ends with a line end. */
export async function render(format: Format, outcome: Outcome, options: RenderOptions): Promise<string> {
  return (await RENDERERS[format]())(outcome, options);
}
