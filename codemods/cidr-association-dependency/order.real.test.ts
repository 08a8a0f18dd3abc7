import { expect, test } from "vitest";
import { hasMoto } from "../../testdata/harness/moto.ts";
import { tools } from "../../testdata/harness/toolchain.ts";
import { readTree } from "../../testdata/harness/tree.ts";
import { applyGraph } from "../testing/apply-graph.ts";

const ASSOCIATION = "aws_vpc_ipv4_cidr_block_association";

const ORDERS = {
  "three-forms": [
    ["aws_subnet.beside", `${ASSOCIATION}.extra['10.2.0.0/16']`],
    ["module.pods.aws_subnet.this", `${ASSOCIATION}.extra['10.1.0.0/16']`],
    ["aws_subnet.outside", `module.shared.${ASSOCIATION}.this`],
  ],
  "first-of-several": [["aws_subnet.in_second", `${ASSOCIATION}.extra[1]`]],
};

test.skipIf(!hasMoto || tools.length === 0).each(Object.entries(ORDERS))(
  "%s: subnets wait for their associations only after the fix",
  async (name, pairs) => {
    for (const side of ["before", "after"]) {
      const tree = readTree(`${import.meta.dirname}/../../testdata/cidr-association-dependency/${name}/${side}`);
      const waits = await applyGraph(tools[0]!, tree);
      for (const [subnet, association] of pairs) expect(waits(subnet!, association!), subnet).toBe(side === "after");
    }
  },
  600_000,
);
