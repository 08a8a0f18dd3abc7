import { closest } from "fastest-levenshtein";

/** `unknown key "exlude"; did you mean "exclude"?` */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const completion = name.length > 2 ? known.find((candidate) => candidate.includes(name)) : undefined;
  return `unknown ${kind} ${JSON.stringify(name)}; did you mean "${completion ?? closest(name, known)}"?`;
}
