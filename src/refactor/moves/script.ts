import { type Address, formatAddress } from "../../terraform/address/address.ts";
import { flagArgument, type VariableFlag } from "../../terraform/config/inputs.ts";
import type { StateIdentity } from "../../terraform/state/state.ts";

/** State changes for one deployment, to be made by a shell script. */
export interface StateScript {
  /** The command that runs Terraform, such as `["terragrunt", "run", "--"]`. */
  program: readonly string[];
  /** The root's folder, from where the script is run. */
  dir: string;
  /** Not set where the selected workspace is meant. */
  workspace?: string;
  /** No `to` is the `from` of another, so the state shows which have been made. */
  moves: readonly { from: Address; to: Address }[];
  /** Opened once all the moves are made. */
  guards: readonly Address[];
  /** Left to stop the plan. */
  closedGuards: readonly Address[];
  /** The state has no objects, and perhaps does not exist yet. */
  isNew: boolean;
  identity?: StateIdentity;
  /** Of some objects in the state. They identify it where `identity` is not known. */
  ids: readonly string[];
  flags: readonly VariableFlag[];
  /** The variables that the user must pass to the script. */
  unsetVariables: readonly string[];
}

export function shellWord(text: string): string {
  return /^[\w./=:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** As `terraform state list` spells it, which escapes every character that does not print. */
function addressWord(address: Address): string {
  const escape = (character: string): string => {
    const code = character.codePointAt(0) ?? 0;
    return code < 0x10000 ? `\\u${code.toString(16).padStart(4, "0")}` : `\\U${code.toString(16).padStart(8, "0")}`;
  };
  return shellWord(formatAddress(address).replace(/[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu, escape));
}

const HEADER = `#!/bin/sh
# Moves the objects of one deployment to their new addresses. Written by tfmod moves.
# It is safe to run again, also after an interruption. Let nothing else apply meanwhile.
set -eu`;

const FUNCTIONS = `stop() {
  printf '%s\\n' "$1" >&2
  exit 1
}
in_state() { printf '%s\\n' "$state" 2>/dev/null | grep -Eq -e "$1"; }
has() { printf '%s\\n' "$addresses" 2>/dev/null | grep -Fxq -e "$1"; }

# Each object must be at its old address or at its new one.
check() {
  if has "$1" && ! has "$2"; then
    pending=$((pending + 1))
  elif has "$1" || ! has "$2"; then
    stop "The state has both or neither of $1 and $2. Run tfmod moves again."
  fi
}

move() { if has "$1"; then tf state mv "$1" "$2"; fi; }`;

const OTHER_STATE =
  "stop 'This is not the state that the script was written for. Check the backend and the workspace.'";

function identityCheck({ isNew, identity, ids }: StateScript): string[] {
  const holds = (name: string, text: string): string =>
    `in_state ${shellWord(`"${name}": *"${text.replace(/[^\w:/-]/g, ".")}"`)} || ${OTHER_STATE}`;
  if (!isNew) return identity ? [holds("lineage", identity.lineage)] : ids.map((id) => holds("id", id));
  return [
    "# The deployment is new: its state has nothing but guards.",
    `if printf '%s\\n' "$addresses" | grep -qv -e '^$' -e 'terraform_data\\.tfmod_guard'; then`,
    `  ${OTHER_STATE}`,
    "fi",
  ];
}

/** Until the first move is made, any other change to the state may have given an address to another object. */
function serialCheck({ identity, moves }: StateScript): string[] {
  if (!identity || moves.length === 0) return [];
  return [
    `if [ "$pending" -eq ${moves.length} ] && ! in_state '"serial": *${identity.serial} *,'; then`,
    "  stop 'The state has changed since the script was written. Run tfmod moves again.'",
    "fi",
  ];
}

function guardLines({ guards, closedGuards, flags, unsetVariables }: StateScript): string[] {
  const words = flags.map((flag) => shellWord(flagArgument(flag)));
  const open = (guard: Address): string =>
    ["tf import -input=false", ...words, '"$@"', addressWord(guard), "moved"].join(" ");
  if (closedGuards.length > 0) {
    const message = "Some objects are left, so the guard still stops the plan. Move those, and run tfmod moves again.";
    return [
      "# To let the plan destroy the objects that are left:",
      ...closedGuards.map((guard) => open(guard).replace(/^/gm, "# ")),
      `stop '${message}'`,
    ];
  }
  if (guards.length === 0) return [];
  const needs = `# Set TF_VAR_ for ${unsetVariables.join(", ")}, or pass -var or -var-file to this script.`;
  return [
    "# The guard is opened last, so that no plan passes while the state is half moved.",
    ...(unsetVariables.length > 0 ? [needs] : []),
    ...guards.map((guard) => `has ${addressWord(guard)} || ${open(guard)}`),
  ];
}

/** A POSIX shell script. It changes nothing unless the state is the one that it was written for. */
export function formatScript(script: StateScript): string {
  const { program, dir, workspace, moves, guards, closedGuards } = script;
  if (moves.length + guards.length + closedGuards.length === 0) return "#!/bin/sh\n# This deployment lacks no moves.\n";
  const paragraphs = [
    [HEADER],
    [
      ...(dir === "" ? [] : [`cd ${shellWord(`./${dir}`)}`]),
      ...(workspace === undefined ? [] : [`export TF_WORKSPACE=${shellWord(workspace)}`]),
      `tf() { ${program.map(shellWord).join(" ")} "$@"; }`,
    ],
    [
      "each_move() {",
      ...moves.map(({ from, to }) => `  "$1" ${addressWord(from)} ${addressWord(to)}`),
      ...(moves.length > 0 ? [] : ["  :"]),
      "}",
    ],
    [FUNCTIONS],
    [
      "state=$(tf state pull)",
      `addresses=$(if in_state '"instances"'; then tf state list; fi)`,
      ...identityCheck(script),
      "pending=0",
      "each_move check",
      ...serialCheck(script),
    ],
    [
      'if [ "$pending" -gt 0 ]; then',
      '  backup="terraform.tfstate.tfmod-$(date +%s)-$$.backup"',
      `  (umask 077 && printf '%s\\n' "$state" >"$backup")`,
      `  printf 'The state is saved in %s. It holds secrets: delete it once the plan is right.\\n' "$PWD/$backup"`,
      "  each_move move",
      "fi",
    ],
    guardLines(script),
  ];
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}
