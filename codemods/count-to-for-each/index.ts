import { defineCodemod } from "../../src/codemod/codemod.ts";
import { GIVES_POSITION } from "../../src/refactor/shifts/search.ts";
import { run } from "./run.ts";

export default defineCodemod({
  id: "count-to-for-each",
  summary: "Removing one item from a list that count walks changes or destroys every later instance.",
  trigger: GIVES_POSITION,
  readsDownloads: true,
  run,
});
