import { addToLifecycle, attributeOf, defineCodemod, preview, write } from "tfmod";

const protectDatabases = defineCodemod({
  id: "acme/protect-databases",
  summary: "A plan can destroy a database",
  trigger: /aws_db_instance/,
  run: (blocks) =>
    blocks
      .filter(({ kind, type }) => kind === "resource" && type === "aws_db_instance")
      .filter(({ block }) => !block.blocks.some((nested) => attributeOf(nested, "prevent_destroy")))
      .map((block) => ({
        block,
        message: `Nothing stops a plan from destroying ${block.address}.`,
        fix: { edits: addToLifecycle(block, "prevent_destroy = true") },
      })),
});

const { findings, errors, changes } = await preview({
  paths: ["infra"],
  codemods: [protectDatabases],
  only: [protectDatabases.id],
});

for (const { path, message } of errors) console.error(`${path}: ${message}`);
for (const { status, message } of findings) console.log(`${status}: ${message}`);
write(changes);
