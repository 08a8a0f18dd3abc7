/** Lines of a body. What is `false` or missing is left out, and `""` is a blank line. */
export type Lines = (string | false | undefined)[];

/** Written apart from tfmod's own quoting, so that a fault there cannot cancel out. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value).replace(/([$%])\{/g, "$1$1{");
  const entries = Object.entries(value).map(([key, item]) => `${literal(key)} = ${literal(item)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

export function block(header: string, lines: Lines) {
  const body = lines.filter((line) => typeof line === "string").join("\n");
  return `${header} {\n${body.trim().replace(/^(?=.)/gm, "  ")}\n}`;
}

export function assignments(values: Record<string, string>) {
  return Object.entries(values).map(([name, value]) => `${name} = ${value}`);
}

export function output(name: string, value: string) {
  return block(`output "${name}"`, [`value = ${value}`]);
}

export function call(name: string, source: string, lines: Lines) {
  return block(`module "${name}"`, [`source = "${source}"`, "", ...lines]);
}

/** A file, with its `=` signs lined up as `terraform fmt` has them. */
export function file(blocks: Lines) {
  const text = `${blocks.filter(Boolean).join("\n\n")}\n`;
  return text.replace(/^( *)[\w-]+ = .*[^{[(\n]\n(?:\1[\w-]+ = .*[^{[(\n]\n)+/gm, (run) => {
    const width = Math.max(...run.split("\n").map((line) => line.indexOf(" = ")));
    return run.replace(/^ *[\w-]+(?= = )/gm, (name) => name.padEnd(width));
  });
}
