import { codemods } from "../../codemods/index.ts";
import { type Command, COMMANDS, type Completion, type Option, type SHELLS } from "./commands.ts";

const commands = Object.entries<Command>(COMMANDS);

function wordsOf(completion: Exclude<Completion, "file"> = []): string {
  return (completion === "codemod" ? codemods.map(({ id }) => id) : completion).join(" ");
}

function optionsOf({ options }: Command): [string, Option][] {
  return Object.entries({ ...options, help: { help: "show help" } });
}

function bash(): string {
  const offer = (completion: Completion | undefined): string =>
    completion === "file" ? "return" : `words="${wordsOf(completion)}"`;
  const cases = commands.flatMap(([name, command]) => {
    const options = optionsOf(command);
    return [
      ...options.flatMap(([option, { value, completion }]) =>
        value ? `"${name} --${option} "*) ${offer(completion)} ;;` : [],
      ),
      `"${name} "*" -"*) ${offer(options.map(([option]) => `--${option}`))} ;;`,
      `"${name} "*) ${offer(command.operands?.completion)} ;;`,
    ];
  });
  return `_tfmod() {
  local word="\${COMP_WORDS[COMP_CWORD]}" words=
  if ((COMP_CWORD == 1)); then
    ${offer([...Object.keys(COMMANDS), "--help", "--version"])}
  else
    case "\${COMP_WORDS[1]} \${COMP_WORDS[COMP_CWORD - 1]} $word" in
      ${cases.join("\n      ")}
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _tfmod tfmod
`;
}

function zsh(): string {
  const action = (completion: Completion | undefined): string =>
    completion === "file" ? "_files" : `(${wordsOf(completion)})`;
  const cases = commands.map(([name, command]) => {
    const specs = optionsOf(command).map(
      ([option, { help, value, isRepeatable, completion }]) =>
        `'${isRepeatable ? "*" : ""}--${option}${value ? `=[${help}]:${value}:${action(completion)}` : `[${help}]`}'`,
    );
    const { operands } = command;
    if (operands) specs.push(`'${operands.max > 1 ? "*" : "1"}: :${action(operands.completion)}'`);
    return `${name}) _arguments ${specs.join(" \\\n      ")} ;;`;
  });
  return `#compdef tfmod
_tfmod() {
  if ((CURRENT == 2)); then
    local -a names=(${commands.map(([name, { summary }]) => `'${name}:${summary}'`).join(" ")})
    _describe command names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
    ${cases.join("\n    ")}
  esac
}
if [[ $funcstack[1] == _tfmod ]]; then _tfmod "$@"; else compdef _tfmod tfmod; fi
`;
}

function fish(): string {
  const offer = (completion: Completion | undefined): string =>
    completion === "file" ? "-F" : `-f -a '${wordsOf(completion)}'`;
  const lines = commands.flatMap(([name, command]) => {
    const within = `-n '__fish_seen_subcommand_from ${name}'`;
    return [
      `-n __fish_use_subcommand -f -a ${name} -d '${command.summary}'`,
      `${within} ${offer(command.operands?.completion)}`,
      ...optionsOf(command).map(
        ([option, { help, value, completion }]) =>
          `${within} -l ${option} -d '${help}'${value ? ` -r ${offer(completion)}` : ""}`,
      ),
    ];
  });
  return lines.map((line) => `complete -c tfmod ${line}\n`).join("");
}

export function completionScript(shell: (typeof SHELLS)[number]): string {
  return { bash, zsh, fish }[shell]();
}
