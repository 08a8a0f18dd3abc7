#!/usr/bin/env node
require("./node-version.js");
const { loadBundle } = require("./bundle.js");

const args = process.argv.slice(2);

// Node would print the line of source that threw, and a bundle is one long line.
process.on("uncaughtException", (error) => {
  const summary = String(error)
    .split(/\p{Cc}/u)[0]
    .slice(0, 200);
  const detail = args.includes("--verbose") ? `\n${error?.stack}` : " (--verbose shows where)";
  require("node:fs").writeSync(2, `tfmod: internal error: ${summary}${detail}\n`);
  process.exit(1);
});

loadBundle("prefilter")
  .exports.answerFromText(args)
  .then((isAnswered) => isAnswered || loadBundle("main").exports.main(args));
