import path from "node:path";
import { pathToFileURL } from "node:url";
import type * as Sarif from "sarif";
import { version } from "../../package.json";
import type { Finding, Outcome } from "../engine/outcome.ts";
import type { SourceError } from "../hcl/source-error.ts";
import type { FileChange, Fix } from "../refactor/fix.ts";
import { toJson } from "./json.ts";
import { type LineEdit, lineEdits, linesWithEnds } from "./line-diff.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath, repositoryRoot } from "./paths.ts";
import { isUnsafe, levelOf } from "./summary.ts";
import { fullMessage, printable } from "./wording.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT_ID = "%SRCROOT%";

export function renderSarif({ findings, errors }: Outcome, { cwd, changesOf }: RenderOptions): string {
  const root = repositoryRoot(cwd);
  const ruleIds = [...new Set(findings.map(({ codemod }) => codemod))].sort();
  const described = new Set<Fix>();
  const results = findings.map((finding): Sarif.Result => {
    const { fix, status } = finding;
    const result = { ...resultOf(finding, root), ruleIndex: ruleIds.indexOf(finding.codemod) };
    // A fix that findings share goes with the first of them, so that it cannot be applied twice.
    if (!fix || status !== "fixable" || described.has(fix)) return result;
    described.add(fix);
    const artifactChanges = changesOf(fix).map((change) => artifactChange(change, root));
    const description = message(`${isUnsafe(finding) ? "Unsafe fix" : "Fix"} for ${printable(finding.address)}`);
    return artifactChanges.length > 0 ? { ...result, fixes: [{ description, artifactChanges }] } : result;
  });
  const toolExecutionNotifications = errors.map((error) => notification(error, root));
  const run: Sarif.Run = {
    tool: { driver: { name: "tfmod", version, rules: ruleIds.map(rule) } },
    originalUriBaseIds: { [ROOT_ID]: { uri: pathToFileURL(path.join(root, path.sep)).href } },
    columnKind: "utf16CodeUnits",
    invocations: [{ executionSuccessful: errors.length === 0, toolExecutionNotifications }],
    results,
  };
  return toJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] } satisfies Sarif.Log);
}

function rule(id: string): Sarif.ReportingDescriptor {
  return { id, shortDescription: { text: id }, help: { text: `Run \`tfmod explain ${id}\`.` } };
}

function resultOf(finding: Finding, root: string): Sarif.Result {
  const { codemod, file, line, column, endLine, endColumn, address, status, reason } = finding;
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return {
    ruleId: codemod,
    level: levelOf(finding),
    message: message(fullMessage(finding)),
    locations: [
      {
        physicalLocation: { artifactLocation: artifact(file, root), region },
        logicalLocations: [{ fullyQualifiedName: address }],
      },
    ],
    properties: { status, reason, unsafe: isUnsafe(finding) },
  };
}

function notification({ path: file, position, message: text }: SourceError, root: string): Sarif.Notification {
  const region = position && { startLine: position.line, startColumn: position.column };
  return {
    level: "error",
    message: message(printable(text)),
    locations: [{ physicalLocation: { artifactLocation: artifact(file, root), region } }],
  };
}

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` is a link. */
function message(text: string): Sarif.Message {
  return { text: text.replace(/[{}]/g, "$&$&").replace(/\](?=\()/g, "\\]") };
}

function artifact(file: string, root: string): Sarif.ArtifactLocation {
  return { uri: relativePath(root, file).split("/").map(encodeURIComponent).join("/"), uriBaseId: ROOT_ID };
}

function artifactChange({ path: file, before = "", after = "" }: FileChange, root: string): Sarif.ArtifactChange {
  // SARIF does not count a byte order mark as text.
  const lines = (text: string): string[] => linesWithEnds(text.replace(/^\ufeff/, ""));
  return {
    artifactLocation: artifact(file, root),
    replacements: lineEdits(lines(before), lines(after)).map(replacement),
  };
}

function replacement({ start, removed, added }: LineEdit): Sarif.Replacement {
  const last = removed.at(-1) ?? "\n";
  const end = last.endsWith("\n")
    ? { endLine: start + removed.length + 1, endColumn: 1 }
    : { endLine: start + removed.length, endColumn: last.length + 1 };
  return {
    deletedRegion: { startLine: start + 1, startColumn: 1, ...end },
    insertedContent: { text: added.join("") },
  };
}
