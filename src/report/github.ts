import type { Outcome } from "../engine/outcome.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath, repositoryRoot } from "./paths.ts";
import { levelOf } from "./summary.ts";
import { fullMessage, printable, statusInWords, summaryLine } from "./wording.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };

export function renderGithub(outcome: Outcome, options: RenderOptions): string {
  const root = repositoryRoot(options.cwd);
  const errors = outcome.errors.map(({ path, position, message }) => {
    const properties = { file: relativePath(root, path), line: position?.line, col: position?.column, title: "tfmod" };
    return annotation("error", properties, printable(message));
  });
  const findings = outcome.findings.map((finding) => {
    const { file, line, endLine, column, endColumn, codemod, reason } = finding;
    // GitHub takes columns only within one line.
    const columns = line === endLine ? { col: column, endColumn } : {};
    const title = `${codemod} (${reason ?? statusInWords(finding, options)})`;
    const properties = { file: relativePath(root, file), line, endLine, ...columns, title };
    return annotation(COMMANDS[levelOf(finding)], properties, fullMessage(finding));
  });
  return `${[...errors, ...findings, summaryLine(outcome, options)].join("\n")}\n`;
}

function annotation(command: string, properties: Record<string, string | number | undefined>, message: string): string {
  const pairs = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${printableProperty(String(value))}`);
  return `::${command} ${pairs.join(",")}::${message.replace(/[%\n]/g, encodeURIComponent)}`;
}

function printableProperty(text: string): string {
  return printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));
}
