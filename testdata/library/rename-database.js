import { preview, rename, write } from "tfmod";

const { findings, errors, changes } = await preview({
  paths: ["infra"],
  refactoring: rename("aws_db_instance.main", "primary"),
});

for (const { message } of errors) console.error(message);
for (const { message, notes } of findings) console.log(message, ...notes);
write(changes);
