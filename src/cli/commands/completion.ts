import createParser from "yargs";
import { defineCommand } from "../command.ts";
import { print } from "../terminal.ts";

const SHELLS = ["bash", "zsh", "fish"] as const;

/** yargs goes by `$SHELL`, both here and when the script calls back, and the login shell may be another one. */
function scriptFor(shell: string): string {
  process.env.SHELL = shell;
  delete process.env.ZSH_NAME;
  let script = "";
  const parser = createParser().scriptName("tfmod").completion();
  void parser.parse(["completion"], {}, (_error, _args, output) => void (script = output));
  return (
    script
      .replace("tfmod --get-yargs-completions", `SHELL=${shell} $&`)
      .replaceAll("tfmod completion", `$& ${shell}`)
      // fish is to offer files too, and to pass the word under the cursor even when that is empty.
      .replace("complete -f ", "complete ")
      .replace("(commandline -o)[2..-1]", "(commandline -opc) (commandline -ct)")
  );
}

export const completionCommand = defineCommand({
  command: "completion <shell>",
  describe: "Print the completion script for a shell",
  builder: (yargs) =>
    yargs
      .positional("shell", { choices: SHELLS, demandOption: true })
      .example("source <($0 completion bash)", "Complete in this shell"),
  async run({ shell }) {
    await print("stdout", `${scriptFor(shell).trimEnd()}\n`);
    return 0;
  },
});
