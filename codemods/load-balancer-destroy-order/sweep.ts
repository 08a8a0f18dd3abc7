import { join } from "node:path";
import SCRIPT from "./sweep-load-balancers.sh?raw";
import { waitAt, whyUneditableSite } from "../../src/codemod/dependency-site.ts";
import { replace, whyUneditable } from "../../src/refactor/edits/block-edits.ts";
import { NewNames } from "../../src/refactor/edits/names.ts";
import type { Fix } from "../../src/refactor/fix.ts";
import { isRefusal, type Refusal } from "../../src/refactor/refusal.ts";
import type { Context } from "../../src/refactor/report.ts";
import { type Declaration, isRepeated } from "../../src/terraform/config/declaration.ts";
import { declarationAt } from "../../src/terraform/graph/definitions.ts";
import { type GraphNode, reaches } from "../../src/terraform/graph/graph.ts";
import { freeName, versionNotes } from "../shared/terraform-data.ts";
import { layOutSweep, noSweep, type SweepLayout } from "./sweep-layout.ts";

const SCRIPT_NAME = "sweep-load-balancers.sh";

const EFFECT =
  "On terraform destroy, once AWS says that the cluster is gone, a sweep deletes every load balancer, target group and " +
  "security group in the VPC that is tagged as the cluster's. It needs sh and the aws program, in the VPC's account.";
const WITH_INSTANCE = "The sweep also runs when count or for_each removes the cluster.";
const SPREAD =
  "create_before_destroy spreads from the cluster to all of the VPC's subnets. Replacing one with the same CIDR then " +
  "stops with InvalidSubnet.Conflict, before anything is destroyed.";

interface Sweep {
  fix: Fix;
  notes: string[];
}

/** Whether a cluster waits for a sweep already, and so is destroyed before the sweep runs. */
export function isSwept(cluster: GraphNode): boolean {
  return reaches(
    [cluster],
    ({ declaration }) => declaration.type === "terraform_data" && declaration.text.includes(SCRIPT_NAME),
  );
}

function sweepBlock(label: string, name: string, { cluster, vpcArn, dependsOn }: SweepLayout): string {
  const repetition = ["count", "for_each"].flatMap((meta) => {
    const written = cluster.argument(meta);
    return written ? `  ${meta} = ${written.file.slice(written.node)}\n\n` : [];
  });
  return `# When this is destroyed and the cluster is gone, the script deletes the load balancers, target groups and
# security groups that the cluster left in the VPC.
resource "terraform_data" "${label}" {
${repetition.join("")}  input = {
    SWEEP_CLUSTER_NAME = ${name}
    SWEEP_VPC_ARN      = ${vpcArn}
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["sh"]
    command     = "\${path.module}/${SCRIPT_NAME}"
    environment = self.input
  }

  depends_on = [
${dependsOn.map((reference) => `    ${reference},\n`).join("")}  ]
}`;
}

/** The sweeps that one run adds: one for each cluster, however many controllers and roots lead to the cluster. */
export class Sweeps {
  private readonly byCluster = new Map<Declaration, Sweep | Refusal>();
  private readonly labels = new Set<string>();
  private readonly locals = new NewNames();

  constructor(private readonly context: Context) {}

  of(cluster: GraphNode): Sweep | Refusal {
    const layout = layOutSweep(cluster);
    return isRefusal(layout) ? layout : this.byCluster.getOrInsertComputed(layout.cluster, () => this.write(layout));
  }

  private write(layout: SweepLayout): Sweep | Refusal {
    const { cluster, name, site, path } = layout;
    const { module, file } = cluster;
    if (this.context.isIgnored(cluster) || whyUneditableSite(site, "") || whyUneditable(cluster, name.file, "")) {
      return noSweep(`${cluster.address} is ignored, or in a file that tfmod does not edit`);
    }
    const script = join(module.dir, SCRIPT_NAME);
    const existing = module.project.file(script)?.text;
    if (existing !== undefined && existing !== SCRIPT) return noSweep(`another ${SCRIPT_NAME} is in the way`);

    const label = freeName("load_balancer_sweep", cluster, this.labels);
    const address = `terraform_data.${label}`;
    const edits = waitAt(site, [address]);
    const blocks: string[] = [];
    let nameText = name.file.slice(name.node);
    // With two copies of the name, an edit of one would leave the sweep looking for another cluster.
    if (!declarationAt(module, name.node) && !isRepeated(cluster)) {
      const local = this.locals.take(module, "local", "cluster_name");
      blocks.push(`locals {\n  ${local} = ${nameText}\n}`);
      nameText = `local.${local}`;
      edits.push(replace(name.file, name.node, nameText));
    }
    blocks.push(sweepBlock(label, nameText, layout));
    const fix: Fix = {
      edits,
      additions: blocks.map((block) => ({ path: file.path, block, like: file })),
      files: existing === undefined ? [{ path: script, before: undefined, after: SCRIPT }] : [],
      creates: [{ module, address }],
      applyFirst: true,
    };
    const notes = [EFFECT, isRepeated(cluster) && WITH_INSTANCE, layout.spreadsFlag && SPREAD, ...versionNotes(path)];
    return { fix, notes: notes.filter((note) => note !== false) };
  }
}
