import { type BlockInstance, blockInstancesOf, casesOf } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { argumentExpressions, type LoopBinding, type ScopedExpression } from "../../src/terraform/graph/scope.ts";
import { traceArgument } from "../../src/terraform/graph/trace.ts";
import {
  documentsIn,
  fixedTemplates,
  type FlatDocument,
  flatten,
  matchingFiles,
  type PartialValue,
  partialValue,
  PLACEHOLDER,
  valueOf,
  withEach,
} from "./partial-value.ts";

type ReadArgument = (argument: string) => PartialValue[];

const ingress = (read: ReadArgument): boolean =>
  ingressHasLoadBalancer(
    flatten({
      "spec.ingressClassName": read("spec.ingress_class_name")[0] ?? null,
      "metadata.annotations": read("metadata.annotations")[0] ?? null,
    }),
  );

const service = (read: ReadArgument): boolean =>
  serviceHasLoadBalancer(
    flatten({
      "spec.type": read("spec.type")[0] ?? null,
      "spec.loadBalancerClass": read("spec.load_balancer_class")[0] ?? null,
    }),
  );

/** Whether a resource makes the controller create a load balancer, by its type. */
export const WORKLOADS: Record<string, (read: ReadArgument, at: BlockInstance, node: GraphNode) => boolean> = {
  kubernetes_ingress: ingress,
  kubernetes_ingress_v1: ingress,
  kubernetes_service: service,
  kubernetes_service_v1: service,
  kubernetes_manifest: (read) => read("manifest").flatMap(documentsIn).some(objectHasLoadBalancer),
  kubectl_manifest: (read, _, node) =>
    [...read("yaml_body"), ...splitByProvider(node)].flatMap(documentsIn).some(objectHasLoadBalancer),
  helm_release: (read, at) => {
    const set = ["set", "set_string", "set_sensitive"].flatMap((kind) => {
      const values = read(`${kind}.value`);
      return [...read(kind).flat(), ...read(`${kind}.name`).map((name, at) => ({ name, value: values[at] ?? null }))];
    });
    const [chart = null, repository = null] = [read("chart")[0], read("repository")[0]];
    if (!repository && fixedTemplates(String(chart), at).flatMap(documentsIn).some(objectHasLoadBalancer)) return true;
    return releaseHasLoadBalancer({ chart, repository, values: read("values").flat(), set });
  },
};

function instancesInDeployments(node: GraphNode): BlockInstance[] {
  return casesOf(node.path.top, (root) => blockInstancesOf(root, node)).flatMap((root) => blockInstancesOf(root, node));
}

function readerOf(node: GraphNode, at: BlockInstance): ReadArgument {
  const instance = withEach(node.declaration, at);
  return (argument) =>
    argumentExpressions(node, argument).flatMap((site) =>
      dynamicInstances(site, instance).map((one) => partialValue(site.node, one)),
    );
}

/** An occurrence for each block that the dynamic blocks around an expression make. */
function dynamicInstances({ bindings }: ScopedExpression, at: BlockInstance): BlockInstance[] {
  const expand = (outer: BlockInstance, name: string, { collection }: LoopBinding): BlockInstance[] => {
    const all = partialValue(collection.node, outer) ?? {};
    const entries = typeof all === "string" ? [[PLACEHOLDER, PLACEHOLDER] as const] : Object.entries(all);
    return entries.map(([key, value]) => ({
      ...outer,
      bindings: new Map(outer.bindings).set(name, valueOf({ key, value })),
    }));
  };
  return [...bindings].reduce((found, [name, item]) => found.flatMap((outer) => expand(outer, name, item)), [at]);
}

/** The YAML that the kubectl provider's data sources split up, where a resource applies every document of it. */
function splitByProvider(node: GraphNode): PartialValue[] {
  return traceArgument(node, "yaml_body").flatMap(({ block, steps }) => {
    if (!block?.declaration.type?.match(/^kubectl_(file|path)_documents$/) || typeof steps[1] !== "symbol") return [];
    return instancesInDeployments(block).flatMap((at) => {
      const read = readerOf(block, at);
      return [...read("content"), ...read("pattern").flatMap((pattern) => matchingFiles(String(pattern), at))];
    });
  });
}

/** A reader of a block's arguments for each of its instances, in all deployments. */
export function readersOf(node: GraphNode): ReadArgument[] {
  return instancesInDeployments(node).map((at) => readerOf(node, at));
}

export function createsLoadBalancer(node: GraphNode): boolean {
  const test = WORKLOADS[node.declaration.type ?? ""];
  return test !== undefined && instancesInDeployments(node).some((at) => test(readerOf(node, at), at, node));
}

function objectHasLoadBalancer(object: FlatDocument): boolean {
  const kind = object.get("kind");
  if (kind === "Gateway")
    return namesAlb(object) || [...object.keys()].some((path) => path.includes("/aws-load-balancer-"));
  return kind === "Ingress" ? ingressHasLoadBalancer(object) : kind === "Service" && serviceHasLoadBalancer(object);
}

function namesAlb(document: Iterable<[string, string]>): boolean {
  return [...document].some(
    ([path, value]) =>
      path.includes("alb.ingress.kubernetes.io/") || (/class(Name)?$/i.test(path) && /\balb\b/.test(value)),
  );
}

/** An Ingress with no class goes to the cluster's default, which the controller may be. */
function ingressHasLoadBalancer(object: FlatDocument): boolean {
  const name = object.get("spec.ingressClassName") ?? object.get("metadata.annotations.kubernetes.io/ingress.class");
  return name === undefined || name.includes(PLACEHOLDER) || namesAlb(object);
}

function serviceHasLoadBalancer(object: FlatDocument): boolean {
  const name = object.get("spec.loadBalancerClass") ?? PLACEHOLDER;
  return (
    object.get("spec.type") === "LoadBalancer" && (name.startsWith("service.k8s.aws/") || name.includes(PLACEHOLDER))
  );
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
  const assigned = [release.set ?? []].flat().map((entry): [string, string] => {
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
