import { defineCodemod } from "../../src/codemod/codemod.ts";
import { READS_INDEX } from "../../src/refactor/count/counted-blocks.ts";
import { run } from "./run.ts";

export default defineCodemod({
  id: "count-to-for-each",
  summary: "Removing one item from a list that count walks changes or destroys every later instance.",
  trigger: READS_INDEX,
  run,
});
