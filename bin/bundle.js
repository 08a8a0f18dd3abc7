// Loads a bundle of dist/js with the bytecode that the build stored for it. Compiling takes a short run a third of its time.
const fs = require("node:fs");
const path = require("node:path");
const { Script } = require("node:vm");

function sourcePathOf(name) {
  return path.join(__dirname, "../dist/js", `${name}.cjs`);
}

/** V8 tells its own releases apart, but not Node's builds of one release. */
function cachePathOf(name) {
  return `${sourcePathOf(name)}.${process.version}-${process.platform}-${process.arch}.cache`;
}

/** V8 checks only the length of the source, so a cache starts with a copy of the source that it is for. */
function bytecodeOf(name, source) {
  const cache = fs.existsSync(cachePathOf(name)) ? fs.readFileSync(cachePathOf(name)) : undefined;
  return cache?.subarray(0, source.length).equals(source) ? cache.subarray(source.length) : undefined;
}

/** `cache()` gives the contents of a cache that holds every function that has run so far. */
function loadBundle(name) {
  const filename = sourcePathOf(name);
  const source = fs.readFileSync(filename);
  const cachedData = bytecodeOf(name, source);
  const script = new Script(source.toString("latin1"), { filename, cachedData });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require, filename, path.dirname(filename));
  return {
    exports: bundle.exports,
    isCached: script.cachedDataRejected === false,
    cache: () => Buffer.concat([source, script.createCachedData()]),
  };
}

module.exports = { cachePathOf, loadBundle };
