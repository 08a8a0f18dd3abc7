import Range from "semver/classes/range.js";
import subset from "semver/ranges/subset.js";

/** Terraform's constraint as a semver range. `~>` lets the last written part grow, and a bare `1.2` is `1.2.0`. */
function toRange(constraint: string): Range | undefined {
  const terms: string[] = [];
  for (const term of constraint.split(",").filter((text) => text.trim())) {
    const match = /^\s*(~>|>=|<=|!=|>|<|=)?\s*v?(\d+(?:\.\d+){0,2})(?:[-+][\w.-]+)?\s*$/.exec(term);
    if (!match) return undefined;
    const [, operator = "=", version = ""] = match;
    const parts = version.split(".").map(Number);
    const [major = 0, minor = 0, patch = 0] = parts;
    const full = `${major}.${minor}.${patch}`;
    if (operator === "~>") {
      terms.push(`>=${full}`);
      if (parts.length > 1) terms.push(parts.length === 2 ? `<${major + 1}.0.0` : `<${major}.${minor + 1}.0`);
    } else if (operator !== "!=") terms.push(operator + full);
  }
  return new Range(terms.join(" "));
}

const overlaps = new Map<string, boolean | undefined>();

function admits(constraint: string, range: string): boolean | undefined {
  return overlaps.getOrInsertComputed(`${range}\0${constraint}`, () =>
    toRange(constraint)?.intersects(new Range(range)),
  );
}

/** Whether a constraint admits some version from `version` on. One that cannot be read admits none. */
export function allowsAtLeast(constraint: string, version: string): boolean {
  return admits(constraint, `>=${version}`) ?? false;
}

/** Whether a constraint admits some version before `version`. */
export function allowsBelow(constraint: string, version: string): boolean {
  return admits(constraint, `<${version}`) ?? true;
}

/** Whether every version that a constraint admits is admitted by `other` too. */
export function isNarrower(constraint: string, other: string): boolean {
  const [own, wider] = [toRange(constraint), toRange(other)];
  return (
    constraint === other || (own !== undefined && wider !== undefined && !other.includes("!=") && subset(own, wider))
  );
}
