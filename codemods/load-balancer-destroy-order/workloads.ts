import type { GraphNode } from "../../src/terraform/graph.ts";
import { casesOf, type Occurrence, occurrencesOf } from "../../src/terraform/occurrences.ts";
import { argumentSites } from "../../src/terraform/sites.ts";
import { documentsIn, fixedTemplates, flatten, type Settings, type Sketch, sketch, UNKNOWN } from "./sketch.ts";

type Read = (argument: string) => Sketch[];

const ingress = (read: Read): boolean =>
  isBalancedIngress(
    flatten({
      "spec.ingressClassName": read("spec.ingress_class_name")[0] ?? null,
      "metadata.annotations": read("metadata.annotations")[0] ?? null,
    }),
  );

const service = (read: Read): boolean =>
  isBalancedService(
    flatten({
      "spec.type": read("spec.type")[0] ?? null,
      "spec.loadBalancerClass": read("spec.load_balancer_class")[0] ?? null,
    }),
  );

/** Whether a resource makes the controller create a load balancer, by its type. */
export const WORKLOADS: Record<string, (read: Read, at: Occurrence) => boolean> = {
  kubernetes_ingress: ingress,
  kubernetes_ingress_v1: ingress,
  kubernetes_service: service,
  kubernetes_service_v1: service,
  kubernetes_manifest: (read) => read("manifest").flatMap(documentsIn).some(isBalancedObject),
  kubectl_manifest: (read) => read("yaml_body").flatMap(documentsIn).some(isBalancedObject),
  helm_release: (read, at) => {
    const values = read("set.value");
    const blocks = read("set.name").map((name, index) => ({ name, value: values[index] ?? null }));
    const [chart = null, repository = null] = [read("chart")[0], read("repository")[0]];
    if (!repository && fixedTemplates(String(chart), at).flatMap(documentsIn).some(isBalancedObject)) return true;
    return isBalancedRelease({
      chart,
      repository,
      values: read("values").flat(),
      set: [...read("set").flat(), ...blocks],
    });
  },
};

function occurrencesEverywhere(node: GraphNode): Occurrence[] {
  return casesOf(node.path.top, (root) => occurrencesOf(root, node)).flatMap((root) => occurrencesOf(root, node));
}

function readerOf(node: GraphNode, at: Occurrence): Read {
  return (argument) => argumentSites(node, argument).map((site) => sketch(site.node, at));
}

/** A reader of a block's arguments for each of its instances, in all deployments. */
export function readersOf(node: GraphNode): Read[] {
  return occurrencesEverywhere(node).map((at) => readerOf(node, at));
}

export function createsLoadBalancer(node: GraphNode): boolean {
  const test = WORKLOADS[node.declaration.type ?? ""];
  return test !== undefined && occurrencesEverywhere(node).some((at) => test(readerOf(node, at), at));
}

function isBalancedObject(object: Settings): boolean {
  const kind = object.get("kind");
  if (kind === "Gateway")
    return namesAlb(object) || [...object.keys()].some((path) => path.includes("/aws-load-balancer-"));
  return kind === "Ingress" ? isBalancedIngress(object) : kind === "Service" && isBalancedService(object);
}

function namesAlb(settings: Iterable<[string, string]>): boolean {
  return [...settings].some(
    ([path, value]) =>
      path.includes("alb.ingress.kubernetes.io/") || (/class(Name)?$/i.test(path) && /\balb\b/.test(value)),
  );
}

/** An Ingress with no class goes to the cluster's default, which the controller may be. */
function isBalancedIngress(object: Settings): boolean {
  const name = object.get("spec.ingressClassName") ?? object.get("metadata.annotations.kubernetes.io/ingress.class");
  return name === undefined || name.includes(UNKNOWN) || namesAlb(object);
}

function isBalancedService(object: Settings): boolean {
  const name = object.get("spec.loadBalancerClass") ?? UNKNOWN;
  return object.get("spec.type") === "LoadBalancer" && (name.startsWith("service.k8s.aws/") || name.includes(UNKNOWN));
}

/** Charts whose Service is a LoadBalancer unless their values say otherwise: the prefix of those values. */
function defaultService(chart: string, repository: string): string | undefined {
  if (chart === "ingress-nginx") return "controller.service";
  return chart === "traefik" || (chart === "gateway" && repository.includes("istio")) ? "service" : undefined;
}

/** Takes the arguments of a `helm_release`, which an entry of the add-ons module's `helm_releases` shares. */
export function isBalancedRelease(release: Sketch): boolean {
  if (typeof release !== "object" || release === null || Array.isArray(release)) return false;
  const assigned = [release.set ?? []].flat().map((entry): [string, string] => {
    const fields = flatten(entry);
    return [(fields.get("name") ?? fields.get("") ?? "").replaceAll("\\.", "."), fields.get("value") ?? ""];
  });
  const documents = [release.values ?? []].flat().flatMap(documentsIn);
  const values: Settings = new Map([...documents.flatMap((document) => [...document]), ...assigned]);
  const isOn = (prefix: string): boolean => values.get(`${prefix}.enabled`) !== "false";
  const usual = defaultService(String(release.chart).replace(/.*\//, ""), String(release.repository));
  const isWhollyKnown = !values.has(UNKNOWN) && values.get("") !== UNKNOWN;
  if (usual && isWhollyKnown && !values.has(`${usual}.type`)) values.set(`${usual}.type`, "LoadBalancer");
  return [...values].some(([path, value]) => {
    const prefix = path.replace(/\.\w+$/, "");
    if (/service\.?type$/i.test(path)) return value === "LoadBalancer" && isOn(prefix);
    const isIngress = /(^|\.)ingress\.enabled$/.test(path) && value === "true";
    return isIngress && namesAlb([...values].filter(([other]) => other.startsWith(`${prefix}.`)));
  });
}
