import { search } from "../../src/codemod/search.ts";
import { isRefusal } from "../../src/refactor/refusal.ts";
import type { Report } from "../../src/refactor/report.ts";
import { listed } from "../../src/refactor/wording.ts";
import { whyPublished } from "../../src/terraform/deployments/usage.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { clustersOf, installsChart, isAddons, mayBeOn } from "./controller.ts";
import type { PartialValue } from "./partial-value.ts";
import { noSweep } from "./sweep-layout.ts";
import { isSwept, type Sweeps } from "./sweep.ts";
import { releaseHasLoadBalancer, valuesOf } from "./workloads.ts";

const TEARDOWN = [
  "Before terraform destroy:",
  "(1) stop whatever would create them again, such as Argo CD's sync;",
  "(2) delete every Ingress and LoadBalancer Service while the controller is still running;",
  "(3) wait until AWS lists none of their load balancers;",
  "(4) destroy.",
].join(" ");

/** What, in one call of the add-ons module, can make load balancers that no `depends_on` reaches. */
function sourcesIn(addons: GraphNode): string[] {
  const { address } = addons.declaration;
  if (valuesOf(addons, "create_kubernetes_resources").includes("false")) return ["GitOps"];
  const releases = valuesOf(addons, "helm_releases").flatMap((all) => Object.values(all ?? {}));
  const isNginx = (settings: PartialValue): boolean =>
    releaseHasLoadBalancer(Object.assign({}, settings, { chart: "ingress-nginx" }));
  const hasNginx = mayBeOn(addons, "enable_ingress_nginx") && valuesOf(addons, "ingress_nginx").some(isNginx);
  return [
    ...(mayBeOn(addons, "enable_argocd") ? ["Argo CD"] : []),
    ...(hasNginx ? [`the ingress-nginx of ${address}`] : []),
    ...(releases.some(releaseHasLoadBalancer) ? [`the helm_releases of ${address}`] : []),
  ];
}

/** The finding for a controller whose load balancers Terraform does not delete, if it has any and no sweep. */
export function reportOutsideState(controller: GraphNode, hasWorkloads: boolean, sweeps: Sweeps): Report | undefined {
  const { top } = controller.path;
  const sources = search(top, /eks-blueprints-addons|argo-cd|flux2/).flatMap((node) => {
    if (isAddons(node)) return sourcesIn(node);
    return installsChart(node, /(^|\/)(argo-cd|flux2)$/) ? ["GitOps"] : [];
  });
  // A published module's callers may well hold the Ingresses.
  if (sources.length === 0 && (hasWorkloads || whyPublished(top))) return undefined;
  const origin = sources.length > 0 ? `through ${listed(sources)}` : "by anything that tfmod cannot see in this code";
  const clusters = clustersOf([controller]);
  if (clusters.length > 0 && clusters.every(isSwept)) return undefined;
  const block = controller.declaration;
  const message = `terraform destroy does not wait for the controller to remove load balancers made ${origin}, and they then block the VPC.`;
  const [cluster, other] = clusters;
  const sweep =
    cluster && !other
      ? sweeps.of(cluster)
      : noSweep("the controller does not lead to one cluster that this code creates");
  if (!isRefusal(sweep)) return { block, message, ...sweep };
  return {
    block,
    message,
    notes: [`tfmod cannot add a sweep: ${sweep.why}.`],
    refusal: { ...sweep, nextStep: TEARDOWN },
  };
}
