import { expect, test } from "vitest";
import { contains, formatAddress, parseAddress } from "./address.ts";

test.each(["aws_vpc.a", 'module.a["x.y[0]"].module.b[1].data.aws_ami.c["\\""]', "module.名前", 'x.a["$${b}"]'])(
  "%s is written as it was read",
  (text) => expect(formatAddress(parseAddress(text)!)).toBe(text),
);

test.each(["a", "a.b.c", "a.b.c.d", "module.a[", "a.b[x]", "a[0].b", "a.b[0][1]", ".a.b", "a. b"])(
  "%s is no address",
  (text) => expect(parseAddress(text)).toBeUndefined(),
);

test.each([
  ["module.a", "module.a[0].x.b", true],
  ["module.a[1]", "module.a[0].x.b", false],
  ["module.a.x.b", "module.a[0].x.b", false],
  ["x.b", "x.b[2]", true],
  ["x.b[2]", "x.b", false],
])("%s holds %s: %s", (outer, inner, holds) =>
  expect(contains(parseAddress(outer)!, parseAddress(inner)!)).toBe(holds),
);
