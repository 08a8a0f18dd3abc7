/** A module block has arguments and blocks of these names, so Terraform allows no such variable. */
export const RESERVED_VARIABLES: ReadonlySet<string> = new Set(
  "source version providers count for_each depends_on lifecycle locals provider _".split(" "),
);
