import { defineCommand, flag } from "../command.ts";

export const lspCommand = defineCommand({
  command: "lsp",
  describe: "Run the language server on standard input and output",
  builder: (yargs) => yargs.option("stdio", flag("Accepted because editors pass it")),
  async run() {
    (await import("../../lsp/server.ts")).startServer();
    return 0;
  },
});
