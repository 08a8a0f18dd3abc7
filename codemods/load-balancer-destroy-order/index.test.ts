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
  [true, 'chart = "app"\n  values = [templatefile("service.yaml", { type = "LoadBalancer", id = x.y.id })]'],
  [false, 'chart = "app"\n  values = [templatefile("service.yaml", { type = "NodePort", id = x.y.id })]'],
  [true, 'chart = "app"\n  values = concat(x.y.list, ["id: ${x.y.id}\\n%{if true}serviceType: LoadBalancer%{endif}"])'],
  [true, `for_each = { a = [yamlencode({ serviceType = "LoadBalancer", id = x.y.id })] }\n  values = each.value`],
  [
    true,
    'dynamic "set" {\nfor_each = { "service.type" = "LoadBalancer" }\ncontent {\nname = set.key\nvalue = set.value\n}\n}',
  ],
  [true, 'dynamic "set" {\nfor_each = x.y.list\ncontent {\nname = "service.type"\nvalue = "LoadBalancer"\n}\n}'],
  [false, 'chart = "traefik"\ndynamic "set" {\nfor_each = x.y.map\ncontent {\nname = set.key\nvalue = set.value\n}\n}'],
  [false, 'chart = "traefik"\n  set_sensitive = [{ name = "service.type", value = "NodePort" }]'],
  [false, 'chart = "ingress-nginx"\n  values = [yamlencode({ controller = x.y.settings })]'],
  [false, 'chart = "app"\n  values = ["ui: { enabled: false, service: { type: LoadBalancer } }"]'],
])("a release makes a load balancer: %s, %s", async (expected, text) => {
  const { findings } = await fixWith(codemod, {
    "main.tf": addons() + block("resource x y") + release(text),
    "service.yaml": "id: ${id}\nservice:\n  type: ${type}\n",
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

test.each([
  ["file", 'content = file("app.yaml")'],
  ["path", 'pattern = "${path.module}/*.yaml"'],
])("reads what kubectl_%s_documents splits", async (kind, argument) => {
  const source = `kubectl_${kind}_documents`;
  const lines = [`for_each = data.${source}.app.manifests`, "yaml_body = each.value", "wait = true"];
  const { findings } = await fixWith(codemod, {
    "main.tf": addons() + block(`data ${source} app`, argument) + block("resource kubectl_manifest app", ...lines),
    "app.yaml": "kind: Deployment\n---\nkind: Ingress\n",
  });
  expect(findings).toEqual(["kubectl_manifest.app fixable"]);
});

test("reads values that a caller builds from something unknown", async () => {
  const values = 'values = [yamlencode({ serviceType = "LoadBalancer", id = x.y.id })]';
  const { findings } = await fixWith(codemod, {
    "main.tf": addons() + block("resource x y") + block("module app", 'source = "./app"', values),
    "app/main.tf": block("variable values") + release("values = var.values"),
  });
  expect(findings).toEqual(["module.app fixable"]);
});

test.each([
  ["a typed input", "", "values = var.values"],
  ["a module whose instances are unknown", "count = length(x.y.list)", "values = local.values"],
])("reads partly known values in %s", async (_, repetition, argument) => {
  const values = 'values = [yamlencode({ serviceType = "LoadBalancer", id = x.y.id })]';
  const { findings } = await fixWith(codemod, {
    "main.tf": addons() + block("resource x y") + block("module app", 'source = "./app"', repetition, values),
    "app/main.tf":
      block("variable values", "type = list(string)") +
      block("resource x y") +
      block("locals", values) +
      release(argument, "name = var.values"),
  });
  expect(findings).toEqual(["module.app fixable"]);
});

test("refuses a change of wait that would replace something", async () => {
  const trigger = block("resource x y", "lifecycle { replace_triggered_by = [kubectl_manifest.web] }");
  const code = addons() + block("resource kubectl_manifest web", 'yaml_body = "kind: Ingress"') + trigger;
  const { findings } = await fixWith(codemod, code, { unsafeFixes: true });
  expect(findings).toContain("kubectl_manifest.web update-spreads");
});

const CHART = 'chart = "aws-load-balancer-controller"';
const eks = block("module eks", 'source = "terraform-aws-modules/eks/aws"');
const controller = (...lines: string[]) =>
  block("resource helm_release lb", CHART, "description = module.eks.cluster_name", ...lines);
const role = (name: string, ...lines: string[]) =>
  block(`resource aws_iam_role ${name}`, ...lines) +
  block(`resource aws_iam_role_policy_attachment ${name}`, `role = aws_iam_role.${name}.name`);
const awaited = (code: string) =>
  code
    .split("depends_on")
    .at(-1)!
    .match(/\w+\.\w+/g);

test.each([
  ["./helm", CHART, block("variable chart") + block("resource helm_release it", "chart = var.chart")],
  ["./eks-blueprints-addons", "", addons()],
])("finds the controller inside %s", async (folder, argument, code) => {
  const main = block("module lb", `source = "${folder}"`, argument) + ingress();
  expect(awaited((await fixWith(codemod, { "main.tf": main, [`${folder}/main.tf`]: code })).main)).toEqual([
    "module.lb",
  ]);
});

test.each([
  [
    ["aws_eks_pod_identity_association.lb", "aws_iam_role_policy_attachment.lb"],
    controller() +
      role("lb") +
      block("resource aws_eks_pod_identity_association app", 'service_account = "app"') +
      block(
        "resource aws_eks_pod_identity_association lb",
        'service_account = "aws-load-balancer-controller"',
        "role_arn = aws_iam_role.lb.arn",
      ),
  ],
  [
    ["aws_iam_role_policy_attachment.lb"],
    controller("name = kubernetes_service_account.lb.id") +
      role("lb") +
      block("resource kubernetes_service_account lb", "metadata { annotations = { a = aws_iam_role.lb.arn } }"),
  ],
  [["module.role"], controller("values = [module.role.iam_role_arn]") + block("module role", 'source = "a/b/c"')],
  [
    ["module.nodes"],
    controller() +
      block("module nodes", 'source = "a/b/c//modules/eks-managed-node-group"', "name = module.eks.cluster_name"),
  ],
  [
    [],
    controller() +
      block("resource aws_eks_addon a", 'addon_name = "adot"', "tags = [module.eks, kubernetes_ingress_v1.web]"),
  ],
])("also names %j", async (expected, code) => {
  const { main } = await fixWith(codemod, eks + code + ingress());
  expect(awaited(main)).toEqual(["helm_release.lb", "module.eks", ...expected]);
});

test("names a local cluster module whole, whatever makes its nodes", async () => {
  const { main } = await fixWith(codemod, {
    "main.tf":
      block("module eks", 'source = "./eks"') +
      addons("true", "cluster_name = module.eks.name") +
      ingress("depends_on = [module.addons]"),
    "eks/main.tf":
      block("resource aws_eks_cluster it") +
      block("resource aws_instance node") +
      block("output name", "value = aws_eks_cluster.it.name"),
  });
  expect(awaited(main)).toEqual(["module.addons", "module.eks"]);
});

test("does not take an app's own role for the controller's once the app waits for that", async () => {
  const { findings } = await fixWith(codemod, {
    "main.tf":
      eks +
      role("lb") +
      controller("values = [aws_iam_role.lb.arn]") +
      block("module app", 'source = "./app"', 'id = "a"'),
    "app/main.tf":
      block("variable id") +
      role("app", "name = var.id") +
      block("resource aws_autoscaling_group workers", "name = var.id") +
      ingress("metadata { name = var.id }"),
  });
  expect(findings).toEqual(["module.app fixable"]);
});

test.each([
  ["would be a cycle", "tags = module.app.a", block("output a", "value = var.a")],
  ["would defer a data source", "", block("data x y", "depends_on = [var.a]")],
  ["init needs", "", block("module x", 'source = "a/b/c"', "version = var.a")],
])("passes over an input that %s", async (_, argument, code) => {
  const { main } = await fixWith(codemod, {
    "main.tf": addons("true", argument) + block("module app", 'source = "./app"', 'a = "1"', 'b = "2"'),
    "app/main.tf": block("variable a") + block("variable b") + code + ingress('metadata { name = "${var.a}${var.b}" }'),
  });
  expect(main).toMatch(/a += "1"\n.*\n {2}b = \["2", module.addons\]\[0\]/);
});

test("goes through the controller's input where the two share a module", async () => {
  const { main } = await fixWith(codemod, {
    "main.tf": eks + block("module app", 'source = "./app"', "name = module.eks.cluster_name"),
    "app/main.tf": block("variable name") + block("resource helm_release lb", CHART, "name = var.name") + ingress(),
  });
  expect(main).toContain("[module.eks.cluster_name, module.eks][0]");
});
