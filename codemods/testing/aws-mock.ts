import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface AwsObject {
  kind: "balancer" | "classic" | "target" | "group";
  id: string;
  vpc: string;
  tags: Record<string, string>;
  /** The error codes with which its first deletes fail. */
  errors?: string[];
}

export interface Account {
  id: string;
  objects: AwsObject[];
  /** The HTTP status and error type with which EKS answers for any cluster. */
  cluster: [number, string?];
  /** How many more times a load balancer's network interface is listed. */
  interfaces: number;
}

const tag = (name: string, ...inner: string[]) => `<${name}>${inner.join("")}</${name}>`;
const tagsOf = ({ tags }: AwsObject, [item, key, value] = ["member", "Key", "Value"]) =>
  Object.entries(tags).map(([name, text]) => tag(item!, tag(key!, name), tag(value!, text)));

const LISTS = {
  balancer: ["LoadBalancers", "LoadBalancerArn", "VpcId"],
  classic: ["LoadBalancerDescriptions", "LoadBalancerName", "VPCId"],
  target: ["TargetGroups", "TargetGroupArn", "VpcId"],
} as const;

/** What an action answers. Unlike moto, this gives two objects to a page, and can refuse a delete. */
function answer(account: Account, query: URLSearchParams): string[] | { code: string } {
  const action = query.get("Action")!;
  const named = account.objects.find(({ id }) => [...query.values()].includes(id));
  if (action === "GetCallerIdentity") return [tag("Account", account.id)];
  if (action === "DescribeTags") return [tag("TagDescriptions", tag("member", tag("Tags", ...tagsOf(named!))))];
  if (action === "DescribeNetworkInterfaces") {
    return [
      tag("networkInterfaceSet", account.interfaces-- > 0 ? tag("item", tag("networkInterfaceId", "eni-1")) : ""),
    ];
  }
  if (action.startsWith("Delete")) {
    const code = named!.errors?.shift();
    if (!code) account.objects = account.objects.filter((object) => object !== named);
    return code ? { code } : [];
  }
  const balancer = query.get("Version") === "2012-06-01" ? "classic" : "balancer";
  const kind = action === "DescribeSecurityGroups" ? "group" : action === "DescribeTargetGroups" ? "target" : balancer;
  const vpc = query.get("Filter.1.Value.1");
  const all = account.objects.filter((object) => object.kind === kind && (!vpc || object.vpc === vpc));
  const start = Number(query.get("Marker") ?? query.get("NextToken"));
  const page = all.slice(start, start + 2);
  const next = start + 2 < all.length ? tag(kind === "group" ? "nextToken" : "NextMarker", `${start + 2}`) : "";
  if (kind !== "group") {
    const [list, id, vpcId] = LISTS[kind];
    return [tag(list, ...page.map((one) => tag("member", tag(id, one.id), tag(vpcId, one.vpc)))), next];
  }
  const group = (one: AwsObject) =>
    tag(
      "item",
      tag("groupId", one.id),
      tag("ownerId", account.id),
      tag("tagSet", ...tagsOf(one, ["item", "key", "value"])),
    );
  return [tag("securityGroupInfo", ...page.map(group)), next];
}

/** Serves one account on loopback until the test ends, and records each request's action and region. */
export async function serveAws(account: Account) {
  const requests: { action: string; region?: string }[] = [];
  const server = http.createServer(async (request, response) => {
    const query = new URLSearchParams(await text(request));
    const action = query.get("Action") ?? "DescribeCluster";
    const [, , region, service] = request.headers.authorization!.split("/");
    requests.push({ action, region });
    if (service === "eks") {
      const [status, type] = account.cluster;
      return response.writeHead(status, type ? { "x-amzn-errortype": type } : {}).end("{}");
    }
    const parts = answer(account, query);
    if (Array.isArray(parts)) {
      return response.end(tag("Response", ...(service === "ec2" ? parts : [tag(`${action}Result`, ...parts)])));
    }
    const error = tag("Error", tag("Code", parts.code), tag("Message", "No."));
    response.writeHead(400).end(tag("Response", service === "ec2" ? tag("Errors", error) : error));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as { port: number }).port}`, requests };
}
