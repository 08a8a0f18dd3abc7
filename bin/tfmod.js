#!/usr/bin/env node
const args = process.argv.slice(2);

require("../dist/js/glance.cjs")
  .answerAtAGlance(args)
  .then((isAnswered) => isAnswered || require("../dist/js/main.cjs").main(args));
