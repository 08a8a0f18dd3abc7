import type { Codemod } from "../src/codemod/codemod.ts";
import cidrAssociationDependency from "./cidr-association-dependency/index.ts";
import countToForEach from "./count-to-for-each/index.ts";
import gatewayDestroyOrder from "./gateway-destroy-order/index.ts";
import interfaceAddressOrder from "./interface-address-order/index.ts";
import loadBalancerDestroyOrder from "./load-balancer-destroy-order/index.ts";
import securityGroupReplaceOrder from "./security-group-replace-order/index.ts";
import subnetReleaseOrder from "./subnet-release-order/index.ts";

/** In the order in which their fixes are made. count-to-for-each is last, so that it rewrites what the others add. */
export const codemods: readonly Codemod[] = [
  cidrAssociationDependency,
  gatewayDestroyOrder,
  subnetReleaseOrder,
  securityGroupReplaceOrder,
  loadBalancerDestroyOrder,
  interfaceAddressOrder,
  countToForEach,
];
