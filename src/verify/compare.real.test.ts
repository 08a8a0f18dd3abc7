import { describe, expect, it } from "vitest";
import { TOOLS, tools } from "../../testdata/harness/toolchain.ts";
import { sandbox } from "../../testdata/verify/sandbox.ts";
import { comparePlans } from "./compare.ts";
import { parsePlanDocument, readPlan } from "./plan.ts";

/** A block over a list, a block that follows it by ID, and an output of the IDs. Names and moves are one letter each. */
function code({ names, argument = "input", tag = "old" }, moves) {
  const list = JSON.stringify([...names]);
  const [repeat, item, key] = moves
    ? [`for_each = toset(${list})`, "each.key", "each.key"]
    : [`count = ${names.length}`, `${list}[count.index]`, "count.index"];
  const moved = [...(moves ?? "")].flatMap((to, index) =>
    to === "-"
      ? []
      : ["r", "f"].map(
          (name) => `moved {\n from = terraform_data.${name}[${index}]\n to = terraform_data.${name}["${to}"]\n}`,
        ),
  );
  return `
resource "terraform_data" "r" {
  ${repeat}
  ${argument} = { name = ${item}, tag = "${tag}" }
}
resource "terraform_data" "f" {
  ${repeat}
  input = terraform_data.r[${key}].id
}
output "ids" { value = ${moves ? `[for name in ${list} : terraform_data.r[name].id]` : "terraform_data.r[*].id"} }
${moved.join("\n")}`;
}

describe.each(TOOLS)("%s", (tool) => {
  const test = it.skipIf(!tools.includes(tool));

  describe.each(["input", "triggers_replace"])("with the item in %s", (argument) => {
    const compare = (edited, moves, declared = new Map(), fixed = edited) => {
      const box = sandbox(tool, { "main.tf": code({ names: "abc", argument }) });
      box.apply();
      const [before, after] = [code({ ...edited, argument }), code({ ...fixed, argument }, moves)].map((text) => {
        box.write({ "main.tf": text });
        return readPlan(parsePlanDocument(box.plan(), "plan"), "plan");
      });
      return comparePlans(before, after, declared);
    };

    test.each([
      ["nothing pending", { names: "abc" }, "abc", 0],
      ["a pending item at the end", { names: "abcd" }, "abc", 2],
      ["the last item removed", { names: "ab" }, "abc", 2],
      ["a middle item removed", { names: "ac" }, "abc", 2],
      ["the first item removed and another added", { names: "bcd" }, "abc", 4],
      ["an item put in front", { names: "zabc" }, "abc", 2],
      ["a reordered list", { names: "cab" }, "abc", 0],
    ])("passes the right moves with %s", (_, edited, moves, pending) => {
      expect(compare(edited, moves)).toEqual({ differences: [], moves: 6, updates: 0, pending });
    });

    test.each(["abc", "ac"])("passes the right moves when %s has a change pending", (names) => {
      expect(compare({ names, tag: "new" }, "abc").differences).toEqual([]);
    });

    test.each([
      ["swapped moves", { names: "abc" }, "bac"],
      ["a missing move", { names: "abc" }, "a-c"],
      ["a missing move behind a pending change", { names: "abc", tag: "new" }, "a-c"],
      ["a removal that hits another object", { names: "ac" }, "bac"],
      ["a removal with a missing move", { names: "ac" }, "-bc"],
      ["the last item removed and the first object deleted", { names: "ab" }, "cba"],
    ])("fails %s", (_, edited, moves) => {
      expect(compare(edited, moves).differences).not.toEqual([]);
    });

    test("fails a fix that undoes a shift and also loses an instance or changes a value", () => {
      for (const fixed of [{ names: "c" }, { names: "ac", tag: "new" }]) {
        expect(compare({ names: "ac" }, "abc", new Map(), fixed).differences).not.toEqual([]);
      }
    });

    test("allows an update only where it was declared, and never a replacement", () => {
      const declaring = (name) =>
        compare({ names: "abc" }, "abc", new Map([["terraform_data.r", [name]]]), { names: "abc", tag: "new" });
      expect(declaring(argument).updates).toBe(argument === "input" ? 3 : 0);
      expect(declaring(argument).differences.length > 0).toBe(argument !== "input");
      expect(declaring("other").differences).not.toEqual([]);
    });
  });
});
