import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Position, SourceError } from "../hcl/source-error.ts";
import { flagArgument, type VariableFlag } from "../terraform/config/inputs.ts";
import { isUnitFile } from "../terraform/repository/file-kinds.ts";
import { parseState } from "../terraform/state/state-file.ts";
import { fieldsOf, type JsonObject } from "../terraform/state/state-json.ts";
import type { State } from "../terraform/state/state.ts";
import { Failure } from "./failure.ts";
import { parsePlanDocument } from "./plan.ts";

type Environment = Readonly<Record<string, string | undefined>>;

interface Result {
  succeeded: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Terraform splits TF_CLI_ARGS as a shell would, and expands nothing. */
function asWord(flag: VariableFlag): string {
  return `'${flagArgument(flag).replaceAll("'", "'\\''")}'`;
}

function oneLine(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\s╷│╵]+/g, " ")
    .trim();
}

/** The errors in a `-json` log, less the source lines and values that Terraform would print under them. */
function errorsIn(log: Buffer, dir: string): SourceError[] {
  const lines = log.toString().match(/^\{"@level":"error".*\}$/gm) ?? [];
  return lines.map((line) => {
    const entry = fieldsOf(JSON.parse(line));
    const { summary = entry["@message"], detail, range } = fieldsOf(entry.diagnostic);
    const message = oneLine([summary, detail].filter(Boolean).join(": "));
    const { filename, start } = fieldsOf(range);
    if (typeof filename !== "string" || filename.startsWith("<")) return new SourceError(dir, message);
    return new SourceError(path.resolve(dir, filename), message, start as Position);
  });
}

const LOCK_FILE = ".terraform.lock.hcl";

const THROUGH_TERRAGRUNT = ["run", "--tf-forward-stdout", "--"];

/** Whether a folder is a Terragrunt unit, in which every command goes through `terragrunt run --`. */
export function isUnitFolder(dir: string): boolean {
  return fs.readdirSync(dir).some(isUnitFile);
}

/** Whether OpenTofu has locked a root's providers or, if none is locked, the root has code that Terraform would miss. */
function isForOpenTofu(dir: string): boolean {
  const names = fs.readdirSync(dir);
  const lock = names.includes(LOCK_FILE) ? fs.readFileSync(path.join(dir, LOCK_FILE), "utf8") : "";
  const registry = /^provider "registry\.(opentofu\.org|terraform\.io)\//m.exec(lock)?.[1];
  if (registry) return registry === "opentofu.org";
  const ending = /\.tofu(\.json)?$/;
  return names.some((name) => ending.test(name) && !names.includes(name.replace(ending, ".tf$1")));
}

/** A command's own output, without what Terragrunt's `init`, hooks and `run_cmd` print around it. */
function ownOutput([command, subcommand]: string[], stdout: Buffer): Buffer {
  if (command === "workspace" && subcommand === "show")
    return Buffer.from(/\S*\s*$/.exec(stdout.toString())?.[0] ?? "");
  if (command !== "show" && subcommand !== "pull") return stdout;
  return Buffer.from(
    /^\{"format_version".*|^\{"version".*|^\{\r?\n {2}"version"[^]*?^\}/m.exec(stdout.toString())?.[0] ?? "",
  );
}

/** The user's `terraform` or `tofu`, or `terragrunt` in a unit. It never changes a state, and takes no lock. */
export class Tool {
  private readonly program: string;
  private running?: ChildProcess;
  private scratch?: string;

  constructor(
    private readonly named: string | undefined,
    private readonly env: Environment,
  ) {
    const program = named ?? (spawnSync("terraform", ["-help"], { env }).error ? "tofu" : "terraform");
    // It is run from each root's folder.
    this.program = program === path.basename(program) ? program : path.resolve(program);
  }

  private programIn(dir: string): string {
    return this.named === undefined && isForOpenTofu(dir) ? "tofu" : this.program;
  }

  /** The program that runs in a folder. */
  nameIn(dir: string): string {
    return isUnitFolder(dir) ? "terragrunt" : path.basename(this.programIn(dir), ".exe");
  }

  /** The words with which a script runs a command in a folder. */
  commandIn(dir: string): string[] {
    if (!isUnitFolder(dir)) return [this.programIn(dir)];
    return [
      "env",
      "TG_LOG_LEVEL=error",
      ...(this.named ? [`TG_TF_PATH=${this.program}`] : []),
      "terragrunt",
      ...THROUGH_TERRAGRUNT,
    ];
  }

  /** Where the code that Terraform runs lies: for a unit, in Terragrunt's cache. */
  async workingDir(dir: string): Promise<string> {
    if (!isUnitFolder(dir)) return dir;
    const printed = await this.run(dir, ["info", "print"], {}, []);
    const found = /"working_dir": *("(?:[^"\\]|\\.)*")/.exec(printed.stdout.toString())?.[1];
    if (!printed.succeeded || !found) throw this.failure(dir, "info print", printed);
    return fs.realpathSync(path.resolve(dir, JSON.parse(found) as string));
  }

  /** The selected workspace, and all that exist. */
  async workspaces(dir: string, flags: readonly VariableFlag[] = []): Promise<{ selected: string; all: string[] }> {
    const shown = await this.run(dir, ["workspace", "show"], this.backendVariables(dir, "workspace_show", flags));
    if (!shown.succeeded) throw this.failure(dir, "workspace show", shown);
    const selected = shown.stdout.toString().trim();
    const listed = await this.run(dir, ["workspace", "list"], this.backendVariables(dir, "workspace_list", flags));
    if (listed.succeeded) {
      const lines = stripVTControlCharacters(listed.stdout.toString()).matchAll(/^[* ] (\S+)\r?$/gm);
      return { selected, all: [...lines].map(([, name]) => name as string) };
    }
    if (/workspaces not supported/.test(listed.stderr)) return { selected, all: [selected] };
    throw this.failure(dir, "workspace list", listed);
  }

  async hasResources(dir: string, workspace: string, flags: readonly VariableFlag[]): Promise<boolean> {
    const env = { TF_WORKSPACE: workspace, ...this.backendVariables(dir, "state_list", flags) };
    return (await this.run(dir, ["state", "list"], env)).stdout.length > 0;
  }

  /** A workspace's state. Nothing if it has never been applied. */
  async pull(dir: string, workspace: string, flags: readonly VariableFlag[]): Promise<State | undefined> {
    const pulled = await this.run(dir, ["state", "pull"], {
      TF_WORKSPACE: workspace,
      ...this.backendVariables(dir, "state_pull", flags),
    });
    if (!pulled.succeeded) throw this.failure(dir, "state pull", pulled);
    return pulled.stdout.toString("utf8", 0, 64).trim() === "" ? undefined : parseState(pulled.stdout, dir);
  }

  /** Installs the calls that a refactoring has added or renamed. Unlike `init`, this leaves providers and the backend alone. */
  async installModules(dir: string): Promise<void> {
    const result = await this.run(dir, ["get"]);
    if (!result.succeeded) throw this.failure(dir, "get", result);
  }

  /** A plan as `terraform show -json` prints it. With `onError`, also one that was saved in spite of an error. */
  async plan(
    dir: string,
    workspace: string,
    flags: readonly VariableFlag[],
    onError?: (error: SourceError) => void,
  ): Promise<JsonObject> {
    this.scratch ??= fs.mkdtempSync(path.join(os.tmpdir(), "tfmod-"));
    const file = path.join(this.scratch, "plan");
    const env = {
      TF_WORKSPACE: workspace,
      ...this.variables("plan", flags),
      ...this.backendVariables(dir, "show", flags),
    };
    // The later flag wins over a -detailed-exitcode in TF_CLI_ARGS_plan, with which a plan that has changes exits 2.
    const args = ["plan", "-input=false", "-lock=false", "-detailed-exitcode=false", "-json", `-out=${file}`];
    try {
      const planned = await this.run(dir, args, env);
      if (!planned.succeeded) {
        if (!onError || !fs.existsSync(file)) throw this.failure(dir, "plan", planned);
        onError(this.failure(dir, "plan", planned));
      }
      const shown = await this.run(dir, ["show", "-json", file], env);
      if (!shown.succeeded) throw this.failure(dir, "show", shown);
      return parsePlanDocument(shown.stdout, dir);
    } finally {
      fs.rmSync(file, { force: true });
    }
  }

  /** Stops what is running and removes the plan, which holds secrets. */
  close(): void {
    this.running?.kill();
    if (this.scratch) fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Every user can see a process's arguments, but not its environment. */
  private variables(command: string, flags: readonly VariableFlag[]): Environment {
    const name = `TF_CLI_ARGS_${command}`;
    return { [name]: [this.env[name] ?? "", ...flags.map(asWord)].join(" ") };
  }

  /** OpenTofu allows variables in a backend, so every command may need them. Terraform takes them only to plan. */
  private backendVariables(dir: string, command: string, flags: readonly VariableFlag[]): Environment {
    return path.basename(this.programIn(dir)).includes("tofu") ? this.variables(command, flags) : {};
  }

  private failure(dir: string, command: string, { stdout, stderr }: Result): SourceError {
    const message = [`${this.nameIn(dir)} ${command} failed`, oneLine(stderr)].filter(Boolean).join(": ");
    return new Failure(dir, message, errorsIn(stdout, dir));
  }

  private run(dir: string, args: string[], env: Environment = {}, inUnit = THROUGH_TERRAGRUNT): Promise<Result> {
    const isUnit = isUnitFolder(dir);
    // Terragrunt must create no bucket. It chooses the program itself, unless the user named one.
    const unitEnv = {
      TG_BACKEND_BOOTSTRAP: "false",
      TG_LOG_LEVEL: "error",
      ...(this.named && { TG_TF_PATH: this.program }),
    };
    const program = isUnit ? "terragrunt" : this.programIn(dir);
    return new Promise((resolve, reject) => {
      const child = spawn(program, isUnit ? [...inUnit, ...args] : args, {
        cwd: dir,
        env: { ...this.env, TF_IN_AUTOMATION: "1", ...(isUnit && unitEnv), ...env },
        stdio: ["ignore", "pipe", "pipe"],
      });
      this.running = child;
      const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
      child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
      child.on("error", ({ code }: NodeJS.ErrnoException) => {
        const advice = isUnit ? "put it on PATH" : "name terraform or tofu with --terraform";
        reject(new SourceError(program, `cannot be run (${code}); ${advice}`));
      });
      child.on("close", (status) => {
        const printed = Buffer.concat(stdout);
        resolve({
          succeeded: status === 0,
          stdout: isUnit ? ownOutput(args, printed) : printed,
          stderr: Buffer.concat(stderr).toString(),
        });
      });
    });
  }
}
