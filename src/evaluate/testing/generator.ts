import * as fc from "fast-check";

type Sort = "S" | "N" | "B" | "L" | "M";

const LEAVES: Record<Sort, string[]> = {
  S: ['"a"', '"b"', '""', '"1"', '"true"', '"a,b c"', '"é👍🏽"', '"B_x-10"', '"a\\n<"', '"10.0.0.0/16"', "var.s"],
  N: ["0", "1", "2", "3", "-1", "10", "0.5", "0.1", "1000000", "9007199254740991", "var.n"],
  B: ["true", "false"],
  L: ["[]", '["a", "b"]', "[2, 10]", '["b", 1, "b"]', "[{ a = 1 }]", "var.list", "var.empty", "var.set", "var.objects"],
  M: ["{}", '{ a = "x" }', "{ b = 1, a = 2 }", '{ a = ["x"], b = [] }', "{ a = null }", "var.map", "var.object"],
};

const UNKNOWN = "terraform_data.later.id";
const ODD_LEAVES = ["null", "tostring(null)", "var.none", "[][0]", UNKNOWN];

/** `§S` stands for an expression of that sort, `§A` for one of any sort, and `§T` for one of the form's own sort. */
const COMMON = String.raw`(§B ? §T : §T) ; (§B ? §T : §A) ; try(§T, §T) ; coalesce(§T, §T) ; [§T, §A][0] ; { a = §T }.a
  lookup(§M, §S, §T) ; element([§T, §T], §N) ; sensitive(§T) ; one([§T]) ; tolist([§T, §T])[0] ; tomap({ a = §T, b = §T }).a`;

const FORMS: Record<Sort, string> = {
  S: `"\${§S}-\${§N}" ; "%{if §B}\${§S}%{else}b%{endif}" ; "%{for x in §L}\${x}%{endfor}" ; tostring(§A) ; upper(§S)
    lower(§S) ; title(§S) ; strrev(§S) ; chomp(§S) ; trimspace(§S) ; trim(§S, §S) ; trimprefix(§S, §S) ; join(§S, §L)
    trimsuffix(§S, §S) ; substr(§S, §N, §N) ; replace(§S, §S, §S) ; replace(§S, "/[a-z]*/", "<$0>") ; jsonencode(§A)
    format("%s/%v", §S, §A) ; format("%03d %.1f", §N, §N) ; format("%4s%q", §S, §S) ; yamlencode(§A) ; urlencode(§S)
    base64encode(§S) ; md5(§S) ; cidrsubnet("10.0.0.0/16", §N, §N) ; cidrhost(§S, §N) ; regex("\\\\w+", §S) ; §L[§N]
    element(§L, §N) ; §M[§S] ; basename(§S) ; dirname(§S) ; nonsensitive(sensitive(§S))`,
  N: `(§N + §N) ; (§N - §N) ; (§N * §N) ; (§N / §N) ; (§N % §N) ; -(§N) ; ceil(§N / §N) ; floor(§N * §N) ; abs(§N)
    length(§L) ; length(§L) ; length(§M) ; length(§S) ; max(§N, §N) ; min(§L...) ; pow(§N, §N) ; ceil(log(§N, 2))
    signum(§N) ; sum(§L) ; tonumber(§A) ; index(§L, §A) ; parseint(§S, 16)`,
  B: `(§A == §A) ; (§T != §T) ; (§L == §L) ; (§M == §M) ; (§N < §N) ; (§N >= §N) ; (§B && §B) ; (§B || §B) ; !§B
    can(§A) ; contains(§L, §A) ; alltrue([§B, §B]) ; anytrue(§L) ; startswith(§S, §S) ; strcontains(§S, §S)
    tobool(§A) ; issensitive(§A)`,
  L: `[§A] ; [§A, §A] ; [§S, §S] ; [§M, §M] ; [§L, §L] ; tolist(§L) ; toset(§L) ; concat(§L, §L) ; flatten(§L)
    slice(§L, 0, §N) ; distinct(§L) ; compact(§L) ; sort(§L) ; reverse(§L) ; chunklist(§L, §N) ; keys(§M) ; values(§M)
    coalescelist(§L, §L) ; setunion(§L, §L) ; setintersection(§L, §L) ; setsubtract(§L, §L) ; setproduct(§L, §L)
    range(§N, §N) ; split(§S, §S) ; formatlist("%v-%s", §L, §S) ; §A[*] ; §L[*].a ; [for x in §L : [x, §A]]
    [for k, v in §M : k if §B] ; [for k, v in §L : k if v != §A] ; matchkeys(§L, §L, §L) ; regexall("[ab]", §S)
    jsondecode(jsonencode(§L)) ; cidrsubnets("10.0.0.0/16", §N, §N)`,
  M: `{ a = §A } ; { a = §A, b = §A } ; { (§S) = §A } ; { a = §L, c = §L } ; { a = §M, b = §M } ; tomap(§M)
    merge(§M, §M) ; merge(§L...) ; zipmap(§L, §L) ; zipmap(["a", "b"], §L) ; transpose(§M) ; { for x in §L : x => §A }
    { for k, v in §M : §S => v... } ; { for k, v in §M : k => v if §B } ; yamldecode(yamlencode(§M))`,
};

/** The variables that generated expressions refer to: name, type and value. */
export const VARIABLES = [
  ["s", "string", "7"],
  ["n", "number", '"4"'],
  ["list", "list(string)", '["c", "a", 1]'],
  ["empty", "list(string)", "[]"],
  ["none", "list(number)", "null"],
  ["set", "set(number)", "[10, 9]"],
  ["map", "map(string)", '{ b = "x", a = 1 }'],
  ["object", "object({ a = number, b = optional(list(string)) })", "{ a = 1 }"],
  ["objects", 'list(object({ a = string, b = optional(string, "d") }))', '[{ a = "x" }, { a = 1, b = null }]'],
] as const;

const SORTS = Object.keys(LEAVES) as Sort[];

function build(levels: number): (sort: Sort | "A") => fc.Arbitrary<string> {
  const below = levels > 0 ? build(levels - 1) : undefined;
  const bySort = new Map(SORTS.map((sort) => [sort, below ? compound(sort, below) : leaf(sort)]));
  const any = fc.oneof(...bySort.values());
  return (sort) => bySort.get(sort as Sort) ?? any;
}

function leaf(sort: Sort): fc.Arbitrary<string> {
  return fc.oneof({ weight: 14, arbitrary: fc.constantFrom(...LEAVES[sort]) }, fc.constantFrom(...ODD_LEAVES));
}

function compound(sort: Sort, below: (sort: Sort | "A") => fc.Arbitrary<string>): fc.Arbitrary<string> {
  const forms = `${COMMON}\n${FORMS[sort]}`.split(/ ; |\n */).map((form) => {
    const parts = form.replaceAll("§T", `§${sort}`).split(/§(.)/);
    const pieces = parts.map((part, index) => (index % 2 ? below(part as Sort) : fc.constant(part)));
    return fc.tuple(...pieces).map((texts) => texts.map((text, index) => (index % 2 ? `(${text})` : text)).join(""));
  });
  return fc.oneof({ weight: 3, arbitrary: fc.oneof(...forms) }, leaf(sort));
}

/** Mostly well-typed expressions, up to three levels deep, with some nulls, errors and unknowns among the leaves. */
export async function generateExpressions(seed: number, count: number): Promise<string[]> {
  const expression = fc.oneof(...[1, 2, 2, 3].map((levels) => build(levels)("A")));
  // A branch of unknown type is taken not to convert the other, which holds for written code but not for this.
  const typed = (text: string): string =>
    text.includes("?") ? text.replaceAll(UNKNOWN, `tostring(${UNKNOWN})`) : text;
  return (await fc.sample(fc.noBias(expression), { seed, numRuns: count })).map(typed);
}
