import type { BlockInstance } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { traceArgument } from "../../src/terraform/graph/trace.ts";
import {
  documentsIn,
  fieldOf,
  fixedTemplates,
  type FlatDocument,
  flatten,
  instancesInDeployments,
  matchingFiles,
  partialArguments,
  type PartialValue,
  partialValue,
  PLACEHOLDER,
} from "./partial-value.ts";

function ingress(args: PartialValue): boolean {
  const values = flatten(args);
  const name =
    values.get("spec.0.ingress_class_name") ?? values.get("metadata.0.annotations.kubernetes.io/ingress.class");
  return mayBeAlb(name) || namesAlb(flatten(fieldOf(args, "metadata")));
}

function service(args: PartialValue): boolean {
  const values = flatten(args);
  return isServedService(values.get("spec.0.type"), values.get("spec.0.load_balancer_class"));
}

function holdsLoadBalancer(sources: readonly (PartialValue | undefined)[]): boolean {
  return sources.flatMap(documentsIn).some(objectHasLoadBalancer);
}

/** Whether a resource makes the controller create a load balancer, by its type. */
export const WORKLOADS: Record<string, (args: PartialValue, at: BlockInstance, node: GraphNode) => boolean> = {
  kubernetes_ingress: ingress,
  kubernetes_ingress_v1: ingress,
  kubernetes_service: service,
  kubernetes_service_v1: service,
  kubernetes_manifest: (args) => holdsLoadBalancer([fieldOf(args, "manifest")]),
  kubectl_manifest: (args, _, node) => holdsLoadBalancer([fieldOf(args, "yaml_body"), ...splitByProvider(node)]),
  helm_release: (args, at) =>
    (!fieldOf(args, "repository") && holdsLoadBalancer(fixedTemplates(String(fieldOf(args, "chart")), at))) ||
    releaseHasLoadBalancer(args),
};

/** The YAML that the kubectl provider's data sources split up, where a resource applies every document of it. */
function splitByProvider(node: GraphNode): PartialValue[] {
  return traceArgument(node, "yaml_body").flatMap(({ block, steps }) => {
    if (!block?.declaration.type?.match(/^kubectl_(file|path)_documents$/) || typeof steps[1] !== "symbol") return [];
    return instancesInDeployments(block).flatMap((at) => {
      const pattern = argumentIn(block, "pattern", at);
      return pattern ? matchingFiles(String(pattern), at) : [argumentIn(block, "content", at)];
    });
  });
}

function argumentIn({ declaration }: GraphNode, name: string, { instance, bindings }: BlockInstance): PartialValue {
  const written = declaration.argument(name);
  return written ? partialValue(instance.evaluate(written.node, bindings)) : null;
}

/** An argument's value in each instance of a block, in all deployments. */
export function valuesOf(node: GraphNode, argument: string): PartialValue[] {
  return instancesInDeployments(node).map((at) => argumentIn(node, argument, at));
}

export function createsLoadBalancer(node: GraphNode): boolean {
  const test = WORKLOADS[node.declaration.type ?? ""];
  return (
    test !== undefined &&
    instancesInDeployments(node).some((at) => test(partialArguments(node.declaration, at), at, node))
  );
}

function objectHasLoadBalancer(object: FlatDocument): boolean {
  const kind = object.get("kind");
  if (kind === "Gateway")
    return namesAlb(object) || [...object.keys()].some((path) => path.includes("/aws-load-balancer-"));
  if (kind === "Service") return isServedService(object.get("spec.type"), object.get("spec.loadBalancerClass"));
  const name = object.get("spec.ingressClassName") ?? object.get("metadata.annotations.kubernetes.io/ingress.class");
  return kind === "Ingress" && (mayBeAlb(name) || namesAlb(object));
}

function namesAlb(document: Iterable<[string, string]>): boolean {
  return [...document].some(
    ([path, value]) =>
      path.includes("alb.ingress.kubernetes.io/") || (/class(Name)?$/i.test(path) && /\balb\b/.test(value)),
  );
}

/** An Ingress with no class goes to the cluster's default, which the controller may be. */
function mayBeAlb(className: string | undefined): boolean {
  return className === undefined || className.includes(PLACEHOLDER) || /\balb\b/.test(className);
}

function isServedService(type: string | undefined, className = PLACEHOLDER): boolean {
  return type === "LoadBalancer" && (className.startsWith("service.k8s.aws/") || className.includes(PLACEHOLDER));
}

/** Charts whose Service is a LoadBalancer unless their values say otherwise: the prefix of those values. */
function defaultService(chart: string, repository: string): string | undefined {
  if (chart === "ingress-nginx") return "controller.service";
  return chart === "traefik" || (chart === "gateway" && repository.includes("istio")) ? "service" : undefined;
}

/** `a` and `a.b`, for `a.b`. */
function outerPaths(path: string): string[] {
  return path.split(".").map((_, at, names) => names.slice(0, at + 1).join("."));
}

/** Takes the arguments of a `helm_release`, which an entry of the add-ons module's `helm_releases` shares. */
export function releaseHasLoadBalancer(release: PartialValue): boolean {
  if (typeof release !== "object" || release === null || Array.isArray(release)) return false;
  const assigned = [release.set, release.set_string, release.set_sensitive]
    .flatMap((entries) => entries ?? [])
    .map((entry): [string, string] => {
      const fields = flatten(entry);
      return [(fields.get("name") ?? fields.get("") ?? "").replaceAll("\\.", "."), fields.get("value") ?? ""];
    });
  const documents = [release.values ?? []].flat().flatMap(documentsIn);
  const values: FlatDocument = new Map([...documents.flatMap((document) => [...document]), ...assigned]);
  const isOn = (prefix: string): boolean =>
    outerPaths(prefix).every((path) => values.get(`${path}.enabled`) !== "false");
  const usual = defaultService(String(release.chart).replace(/.*\//, ""), String(release.repository));
  const isHidden = (path: string): boolean =>
    values.get(path) === PLACEHOLDER || values.has(path ? `${path}.${PLACEHOLDER}` : PLACEHOLDER);
  if (usual && !["", ...outerPaths(usual)].some(isHidden) && !values.has(`${usual}.type`))
    values.set(`${usual}.type`, "LoadBalancer");
  return [...values].some(([path, value]) => {
    const prefix = path.replace(/\.\w+$/, "");
    if (/service\.?type$/i.test(path)) return value === "LoadBalancer" && isOn(prefix);
    const isIngress = /(^|\.)ingress\.enabled$/.test(path) && value === "true";
    return isIngress && isOn(prefix) && namesAlb([...values].filter(([other]) => other.startsWith(`${prefix}.`)));
  });
}
