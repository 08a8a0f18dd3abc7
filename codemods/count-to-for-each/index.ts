import { defineCodemod } from "../../src/codemod/codemod.ts";
import { run } from "./run.ts";
import { READS_INDEX } from "./shape/walkers.ts";

export default defineCodemod({
  id: "count-to-for-each",
  summary: "Removing one item from a list that count walks changes or destroys every later instance.",
  trigger: READS_INDEX,
  run,
});
