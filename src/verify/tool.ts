import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Position, SourceError } from "../hcl/source-error.ts";
import { shellWord } from "../refactor/moves/script.ts";
import { flagArgument, type VariableFlag } from "../terraform/config/inputs.ts";
import { isUnitFile } from "../terraform/repository/file-kinds.ts";
import { parseState } from "../terraform/state/state-file.ts";
import { fieldsOf, type JsonObject } from "../terraform/state/state-json.ts";
import type { State } from "../terraform/state/state.ts";
import { Failure } from "./failure.ts";
import { parsePlanDocument } from "./plan.ts";

type Environment = Readonly<Record<string, string | undefined>>;

interface CommandOptions {
  workspace?: string;
  flags?: readonly VariableFlag[];
  args?: readonly string[];
}

interface Result {
  stdout: Buffer;
  /** Set where the command failed. */
  error?: Failure;
}

function outputOf({ stdout, error }: Result): Buffer {
  if (error) throw error;
  return stdout;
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
function ownOutput(command: string, stdout: Buffer): Buffer {
  if (command === "workspace show") return Buffer.from(/\S*\s*$/.exec(stdout.toString())?.[0] ?? "");
  if (command !== "show" && command !== "state pull") return stdout;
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
    const named = this.named ? [`TG_TF_PATH=${this.program}`] : [];
    return ["env", "TG_LOG_LEVEL=error", ...named, "terragrunt", ...THROUGH_TERRAGRUNT];
  }

  /** Where the code that Terraform runs lies: for a unit, in Terragrunt's cache. */
  async workingDir(dir: string): Promise<string> {
    if (!isUnitFolder(dir)) return dir;
    const printed = outputOf(await this.run(dir, "info print"));
    const found = /"working_dir": *("(?:[^"\\]|\\.)*")/.exec(printed.toString())?.[1];
    if (!found) throw new SourceError(dir, "terragrunt info print failed");
    return fs.realpathSync(path.resolve(dir, JSON.parse(found) as string));
  }

  /** The selected workspace, and all that exist. */
  async workspaces(dir: string, flags: readonly VariableFlag[] = []): Promise<{ selected: string; all: string[] }> {
    const selected = outputOf(await this.run(dir, "workspace show", { flags }))
      .toString()
      .trim();
    const listed = await this.run(dir, "workspace list", { flags });
    if (listed.error?.message.includes("workspaces not supported")) return { selected, all: [selected] };
    const lines = stripVTControlCharacters(outputOf(listed).toString()).matchAll(/^[* ] (\S+)\r?$/gm);
    return { selected, all: [...lines].map(([, name]) => name as string) };
  }

  async hasResources(dir: string, workspace: string, flags: readonly VariableFlag[]): Promise<boolean> {
    return (await this.run(dir, "state list", { workspace, flags })).stdout.length > 0;
  }

  /** A workspace's state. Nothing if it has never been applied. */
  async pull(dir: string, workspace: string, flags: readonly VariableFlag[]): Promise<State | undefined> {
    const pulled = outputOf(await this.run(dir, "state pull", { workspace, flags }));
    return pulled.toString("utf8", 0, 64).trim() === "" ? undefined : parseState(pulled, dir);
  }

  /** Installs the calls that a refactoring has added or renamed. Unlike `init`, this leaves providers and the backend alone. */
  async installModules(dir: string): Promise<void> {
    outputOf(await this.run(dir, "get"));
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
    // The later flag wins over a -detailed-exitcode in TF_CLI_ARGS_plan, with which a plan that has changes exits 2.
    const args = ["-input=false", "-lock=false", "-detailed-exitcode=false", "-json", `-out=${file}`];
    try {
      const { error } = await this.run(dir, "plan", { workspace, flags, args });
      if (error && (!onError || !fs.existsSync(file))) throw error;
      if (error) onError?.(error);
      const shown = await this.run(dir, "show", { workspace, flags, args: ["-json", file] });
      return parsePlanDocument(outputOf(shown), dir);
    } finally {
      fs.rmSync(file, { force: true });
    }
  }

  /** Stops what is running and removes the plan, which holds secrets. */
  close(): void {
    this.running?.kill();
    if (this.scratch) fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  /** The flags go through the environment: every user can see a process's arguments. */
  private environmentFor(dir: string, command: string, { workspace, flags }: CommandOptions): Environment {
    // OpenTofu allows variables in a backend, so every command may need them. Terraform takes them only to plan.
    const takesFlags = flags && (command === "plan" || path.basename(this.programIn(dir)).includes("tofu"));
    const name = `TF_CLI_ARGS_${command.replace(" ", "_")}`;
    // Terragrunt must create no bucket. It chooses the program itself, unless the user named one.
    const ofUnit = {
      TG_BACKEND_BOOTSTRAP: "false",
      TG_LOG_LEVEL: "error",
      ...(this.named && { TG_TF_PATH: this.program }),
    };
    return {
      ...this.env,
      TF_IN_AUTOMATION: "1",
      ...(isUnitFolder(dir) && ofUnit),
      ...(workspace && { TF_WORKSPACE: workspace }),
      // Terraform splits this as a shell would, and expands nothing.
      ...(takesFlags && { [name]: [this.env[name] ?? "", ...flags.map(flagArgument).map(shellWord)].join(" ") }),
    };
  }

  private run(dir: string, command: string, options: CommandOptions = {}): Promise<Result> {
    const isUnit = isUnitFolder(dir);
    const program = isUnit ? "terragrunt" : this.programIn(dir);
    const through = isUnit && command !== "info print" ? THROUGH_TERRAGRUNT : [];
    const args = [...through, ...command.split(" "), ...(options.args ?? [])];
    const env = this.environmentFor(dir, command, options);
    return new Promise((resolve, reject) => {
      const child = spawn(program, args, { cwd: dir, env, stdio: ["ignore", "pipe", "pipe"] });
      this.running = child;
      const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
      child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
      child.on("error", ({ code }: NodeJS.ErrnoException) => {
        const advice = isUnit ? "put it on PATH" : "name terraform or tofu with --terraform";
        reject(new SourceError(program, `cannot be run (${code}); ${advice}`));
      });
      child.on("close", (status) => {
        const printed = isUnit ? ownOutput(command, Buffer.concat(stdout)) : Buffer.concat(stdout);
        if (status === 0) return resolve({ stdout: printed });
        const parts = [`${this.nameIn(dir)} ${command} failed`, oneLine(Buffer.concat(stderr).toString())];
        resolve({ stdout: printed, error: new Failure(dir, parts.filter(Boolean).join(": "), errorsIn(printed, dir)) });
      });
    });
  }
}
