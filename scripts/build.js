// Bundles tfmod into dist/. With --types it also writes the library's type declarations.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { cachePathOf } from "../bin/bundle.js";
import { unicodeEscape } from "../src/common/text.ts";
import { notices } from "./notices.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const require = createRequire(import.meta.url);
const dist = join(root, "dist");
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const WASM = {
  "web-tree-sitter.wasm": "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  "tree-sitter-hcl.wasm": "node_modules/@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
};

/** Bundles lie two folders below the root, as source files do, so one relative URL finds an asset from both. */
function bundle(entry, overrides) {
  return build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    platform: "node",
    target: "node26",
    minify: true,
    loader: { ".sh": "text" },
    legalComments: "none",
    external: Object.keys(dependencies),
    metafile: true,
    write: false,
    ...overrides,
  });
}

function libraryBundle() {
  // CommonJS libraries reach Node's own modules through `require`.
  const js = 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);';
  return bundle("src/index.ts", { outfile: "dist/js/index.js", format: "esm", banner: { js } });
}

/**
 * The command is CommonJS throughout, since Node starts that faster than ES modules. The file holds one function, for
 * bin/bundle.js to call.
 */
function commandBundle(name, plugins = []) {
  const js = `(function(module,require,__filename,__dirname){"use strict";`;
  return bundle(`src/cli/${name}.ts`, {
    outfile: `dist/js/${name}.cjs`,
    format: "cjs",
    supported: { "dynamic-import": false },
    alias: { "web-tree-sitter": require.resolve("web-tree-sitter") },
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: `${js}const bundleUrl=require("node:url").pathToFileURL(__filename).href;` },
    footer: { js: "})" },
    plugins: [...plugins, builtinsImportedOnce],
  });
}

/** For each file that imports one of these whole, esbuild would copy all of its members at every start. */
const builtinsImportedOnce = {
  name: "builtins",
  setup(plugin) {
    plugin.onResolve({ filter: /^node:(fs|path)$/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => {
      const named = Object.keys(require(path)).map((name) => `export const ${name}=/*@__PURE__*/(()=>all.${name})();`);
      return { contents: `const all=require("${path}");export default all;${named.join("")}` };
    });
  },
};

/** yargs needs these two functions only to lay out help, and they are slow to load. */
const helpLayoutOnFirstUse = {
  name: "help-layout",
  setup(plugin) {
    plugin.onResolve({ filter: /^(cliui|string-width)$/ }, ({ path, importer, resolveDir }) =>
      importer.includes("platform-shims") ? { path, namespace: "lazy", pluginData: resolveDir } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "lazy" }, ({ path, pluginData }) => ({
      contents: `export default (...args) => require("${path}").default(...args);`,
      resolveDir: pluginData,
    }));
  },
};

/** Loading the whole command takes longer than a run with nothing to find may. This has only the codemods' triggers, and no parser. */
async function prefilterBundle() {
  const source = join(root, "codemods/index.ts");
  const { outputFiles } = await bundle(source, { format: "esm", external: [] });
  const { codemods } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const contents = `export const codemods = [${codemods.map(({ trigger }) => `{ trigger: ${trigger} }`)}];`;
  const setup = (plugin) => {
    plugin.onLoad({ filter: /index\.ts$/ }, ({ path }) => (path === source ? { contents } : undefined));
    plugin.onLoad({ filter: /web-tree-sitter\.cjs$/ }, () => ({ contents: "" }));
  };
  return commandBundle("prefilter", [{ name: "triggers", setup }]);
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

/** esbuild leaves other characters in regular expressions. Just one would double the size of the source in V8. */
function inAscii(code) {
  return code.replace(/[^\0-\x7f]/g, unicodeEscape);
}

/** A tfmod that is running from dist/ must never read half a file. */
function write(path, contents) {
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, contents);
  renameSync(temporary, path);
}

/** The bytecode of a bundle that has been written. Without it tfmod is only slower, so a failure is no error. */
function codeCache(name) {
  const args = [join(root, "scripts/warm-up.js"), name];
  const { status, output } = spawnSync(process.execPath, args, {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
    maxBuffer: Infinity,
  });
  return status === 0 ? [[cachePathOf(name), output[3]]] : [];
}

/** An .npmignore that lets only this build's files into the package. */
function packOnly(paths) {
  return ["*", "!*/", ...paths.map((path) => `!/${relative(dist, path).replaceAll(sep, "/")}`), ""].join("\n");
}

// esbuild has already printed its errors.
const bundles = await Promise.all([
  libraryBundle(),
  commandBundle("main", [helpLayoutOnFirstUse]),
  prefilterBundle(),
  bundle("src/hcl/reference-parser-worker.ts", { outfile: "dist/js/reference-parser-worker.cjs", format: "cjs" }),
]).catch((error) => (error.errors ? process.exit(1) : Promise.reject(error)));
const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const files = [
  ...Object.entries(WASM).map(([name, source]) => [join(dist, name), readFileSync(join(root, source))]),
  ...bundles.flatMap(({ outputFiles }) => outputFiles.map(({ path, text }) => [path, inAscii(text)])),
  [join(dist, "THIRD-PARTY-NOTICES.txt"), notices(root, [...inputs, ...Object.values(WASM)])],
  ...(process.argv.includes("--types") ? await declarations() : []),
];
for (const [path, contents] of files) write(path, contents);
const caches = ["prefilter", "main"].flatMap(codeCache);
for (const [path, contents] of caches) write(path, contents);
write(join(dist, ".npmignore"), packOnly([...files, ...caches].map(([path]) => path)));
