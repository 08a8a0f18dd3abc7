// Bundles tfmod into dist/. With --types it also writes the library's type declarations.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { notices } from "./notices.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const WASM = {
  "web-tree-sitter.wasm": "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  "tree-sitter-hcl.wasm": "node_modules/@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
};
const HOUR = 3_600_000;

/** Chunks lie two folders below the root, as source files do, so one relative URL finds an asset from both. */
function bundle(overrides) {
  return build({
    absWorkingDir: root,
    entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
    outdir: "dist/js",
    chunkNames: "chunk-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    minify: true,
    legalComments: "none",
    external: Object.keys(dependencies),
    // CommonJS libraries reach Node's own modules through `require`.
    banner: { js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);' },
    metafile: true,
    write: false,
    ...overrides,
  });
}

/** Loading the chunks takes longer than a run with nothing to find may. This has only the codemods' triggers. */
async function glanceBundle() {
  const source = join(root, "codemods/index.ts");
  const { outputFiles } = await bundle({ entryPoints: [source], splitting: false, external: [], banner: {} });
  const { codemods } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const contents = `export const codemods = [${codemods.map(({ trigger }) => `{ trigger: ${trigger} }`)}];`;
  const setup = (plugin) =>
    plugin.onLoad({ filter: /index\.ts$/ }, ({ path }) => (path === source ? { contents } : undefined));
  return bundle({ entryPoints: ["src/cli/glance.ts"], splitting: false, plugins: [{ name: "triggers", setup }] });
}

async function declarations() {
  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const files = [];
  ts.createProgram([join(root, "src/index.ts")], {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, root).options,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: root,
    outDir: join(dist, "types"),
  }).emit(undefined, (path, text) => files.push([resolve(path), text]));
  return files;
}

/** A tfmod that is running from dist/ must never read half a file. */
function write(path, contents) {
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, contents);
  renameSync(temporary, path);
}

/** It may also still need a chunk of the previous build, so chunks outlive their build for a while. */
function removeOldChunks() {
  for (const name of readdirSync(join(dist, "js"))) {
    const path = join(dist, "js", name);
    if (statSync(path, { throwIfNoEntry: false })?.mtimeMs < Date.now() - HOUR) rmSync(path, { force: true });
  }
}

/** An .npmignore that lets only this build's files into the package. */
function packOnly(paths) {
  return ["*", "!*/", ...paths.map((path) => `!/${relative(dist, path).replaceAll(sep, "/")}`), ""].join("\n");
}

// esbuild has already printed its errors.
const { outputFiles, metafile } = await bundle().catch((error) =>
  error.errors ? process.exit(1) : Promise.reject(error),
);
const isChunk = ({ path }) => /chunk-\w+\.js$/.test(path);
const files = [
  ...Object.entries(WASM).map(([name, source]) => [join(dist, name), readFileSync(join(root, source))]),
  // An entry is written after the chunks that it imports.
  ...outputFiles.toSorted((a, b) => isChunk(b) - isChunk(a)).map(({ path, contents }) => [path, contents]),
  ...(await glanceBundle()).outputFiles.map(({ path, contents }) => [path, contents]),
  [join(dist, "THIRD-PARTY-NOTICES.txt"), notices(root, [...Object.keys(metafile.inputs), ...Object.values(WASM)])],
  ...(process.argv.includes("--types") ? await declarations() : []),
];
for (const [path, contents] of files) write(path, contents);
write(join(dist, ".npmignore"), packOnly(files.map(([path]) => path)));
removeOldChunks();
