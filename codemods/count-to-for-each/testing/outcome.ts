import path from "node:path";
import { analyze } from "../../../src/engine/analyze.ts";

export async function fixIn(cwd, options = {}) {
  const analysis = await analyze({ cwd, only: ["count-to-for-each"], env: {}, ...options });
  return analysis.fixAll();
}

/** The reasons for refusing, and the keys that indexes move to. */
export async function outcomeIn(cwd, options = {}) {
  const { findings, changes, errors } = await fixIn(cwd, options);
  const moves = changes.filter((change) => change.path.endsWith("moved.tf")).map(({ after }) => after);
  return {
    reasons: findings.flatMap(({ reason }) => reason ?? []),
    keys: [...moves.join("").matchAll(/to += .*\["(.*)"\]/g)].map(([, key]) => key),
    broken: errors.map((error) => path.relative(cwd, error.path)),
  };
}

export const keyedBy = (...keys) => ({ reasons: [], keys, broken: [] });
export const refused = (reason) => ({ reasons: [reason], keys: [], broken: [] });

export const counted = (count, input, name = "r") =>
  `resource "terraform_data" "${name}" {\n  count = ${count}\n  input = ${input}\n}\n`;

export const variable = (name, ...lines) => `variable "${name}" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
