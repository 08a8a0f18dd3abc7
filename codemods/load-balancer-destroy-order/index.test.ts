import { expect, test } from "vitest";
import { block, fixWith } from "../testing/fix.ts";
import codemod from "./index.ts";

const addons = (flag = "true", ...lines: string[]) =>
  block(
    "module addons",
    'source = "aws-ia/eks-blueprints-addons/aws"',
    `enable_aws_load_balancer_controller = ${flag}`,
    ...lines,
  );
const ingress = (...lines: string[]) => block("resource kubernetes_ingress_v1 web", ...lines);
const release = (...lines: string[]) => block("resource helm_release app", ...lines);
const OUTSIDE = ["module.addons outside-state"];

test("says nothing where the controller is off", async () => {
  const off = block("variable on", "default = false") + addons("var.on");
  expect((await fixWith(codemod, off + ingress())).findings).toEqual([]);
});

test.each([
  [true, 'chart = "ingress-nginx"'],
  [false, 'chart = "ingress-nginx"\n  set = [{ name = "controller.service.type", value = "ClusterIP" }]'],
  [true, 'chart = "app"\n  values = [yamlencode({ service = { type = "LoadBalancer", id = x.y.id } })]'],
  [true, 'chart = "app"\n  values = [templatefile("values.yaml", { arn = x.y.id })]'],
  [false, 'chart = "app"\n  values = ["ingress: { enabled: true, className: nginx }"]'],
  [false, 'chart = "app"\n  values = ["service: &a { type: *a, broken: ["]'],
  [false, 'chart = "app"'],
])("a release makes a load balancer: %s, %s", async (expected, text) => {
  const { findings } = await fixWith(codemod, {
    "main.tf": addons() + block("resource x y") + release(text),
    "values.yaml": "ingress:\n  enabled: true\n  annotations:\n    alb.ingress.kubernetes.io/certificate-arn: ${arn}\n",
  });
  expect(findings).toEqual(expected ? ["helm_release.app fixable"] : OUTSIDE);
});

test("names the nodes, routes and policy where they are plain resources", async () => {
  const { main } = await fixWith(
    codemod,
    block("resource aws_vpc main") +
      block("resource aws_subnet a", "vpc_id = aws_vpc.main.id") +
      block("resource aws_route nat", "route_table_id = aws_vpc.main.main_route_table_id") +
      block("resource aws_route unrelated") +
      block("resource aws_eks_cluster main", "vpc_config { subnet_ids = [aws_subnet.a.id] }") +
      block("resource aws_eks_node_group main", "cluster_name = aws_eks_cluster.main.name") +
      block("resource aws_iam_role lb") +
      block("resource aws_iam_role_policy_attachment lb", "role = aws_iam_role.lb.name") +
      block("provider helm", "kubernetes = { host = aws_eks_cluster.main.endpoint }") +
      block("resource helm_release lb", 'chart = "aws-load-balancer-controller"', "values = [aws_iam_role.lb.arn]") +
      ingress(),
  );
  expect(main.split("depends_on")[1]!.match(/\w+\.\w+/g)).toEqual([
    "helm_release.lb",
    "aws_route.nat",
    "aws_eks_node_group.main",
    "aws_iam_role_policy_attachment.lb",
  ]);
});

test("leaves an Ingress in another cluster alone", async () => {
  const cluster = (name: string) =>
    block(`module ${name}`, 'source = "a/b/c"') +
    block("provider kubernetes", `alias = "${name}"`, `host = module.${name}.cluster_endpoint`);
  const code = cluster("blue") + cluster("green") + addons("true", "cluster_name = module.blue.cluster_name");
  expect((await fixWith(codemod, code + ingress("provider = kubernetes.green"))).findings).toEqual(OUTSIDE);
  expect((await fixWith(codemod, code + ingress("provider = kubernetes.blue"))).main).toContain(
    "depends_on = [module.addons, module.blue]",
  );
});

test("sees a cycle through a provider", async () => {
  const provider = block("provider helm", "kubernetes = { host = kubernetes_ingress_v1.web.id }");
  expect((await fixWith(codemod, addons() + provider + ingress())).findings).toEqual([
    "kubernetes_ingress_v1.web dependency-cycle",
  ]);
});

test("refuses a child that reads no input", async () => {
  const tree = { "main.tf": addons() + block("module app", 'source = "./app"'), "app/main.tf": ingress() };
  expect((await fixWith(codemod, tree)).findings).toEqual(["kubernetes_ingress_v1.web no-route"]);
});

test("sets wait only as an unsafe fix", async () => {
  const code = addons() + block("resource kubectl_manifest web", 'yaml_body = "kind: Ingress"');
  const { findings, main } = await fixWith(codemod, code);
  expect(findings.toSorted()).toEqual(["kubectl_manifest.web fixable", "kubectl_manifest.web unsafe-fix"]);
  expect(main).not.toContain("wait");
});

test.each([
  ["", ["helm_release.app fixable"]],
  ["{{- if .Values.on }}\n", OUTSIDE],
])("reads a local chart's templates, unless they are conditional: %j", async (guard, expected) => {
  const { findings } = await fixWith(codemod, {
    "main.tf": addons() + release('chart = "${path.module}/chart"'),
    "chart/templates/gateway.yaml": `${guard}kind: Gateway\nmetadata:\n  name: {{ .Release.Name }}\nspec:\n  gatewayClassName: aws-alb\n`,
  });
  expect(findings).toEqual(expected);
});
