import { expect, test } from "vitest";
import { hasMoto } from "../../testdata/harness/moto.ts";
import { tools } from "../../testdata/harness/toolchain.ts";
import { sandbox } from "../../testdata/verify/sandbox.ts";
import { GROUP_HOLDERS } from "../security-group-replace-order/holders.ts";
import { HOLDERS } from "../subnet-release-order/holders.ts";
import { PLACEMENT } from "./vpc.ts";

test.skipIf(!hasMoto || tools.length === 0)("the AWS provider has every argument that the tables name", () => {
  const box = sandbox(tools[0]!, { "main.tf": 'provider "aws" {}\n' });
  box.tf("init");
  const [{ resource_schemas }] = Object.values(JSON.parse(box.tf("providers", "schema", "-json")).provider_schemas);
  /** Whether an argument can be set, and is one ID or several as its name says. */
  const fits = (block, [name, ...rest]: string[]): boolean => {
    const nested = block?.block_types?.[name]?.block;
    const attribute = block?.attributes?.[name];
    // `ingress` is an attribute that is written as blocks.
    if (rest.length > 0) return nested ? fits(nested, rest) : attribute?.type[1][1][rest[0]] !== undefined;
    return (
      (attribute?.optional ?? attribute?.required) && (attribute.type === "string") !== /s$|zone_identifier/.test(name)
    );
  };
  const wrong = [HOLDERS, GROUP_HOLDERS, PLACEMENT]
    .flatMap((table) => Object.entries(table))
    .flatMap(([type, names]) =>
      names.filter((name) => !fits(resource_schemas[type]?.block, name.split("."))).map((name) => `${type}.${name}`),
    );
  expect(wrong).toEqual([]);
});
