#!/usr/bin/env node
const args = process.argv.slice(2);

require("../dist/js/prefilter.cjs")
  .answerFromText(args)
  .then((isAnswered) => isAnswered || require("../dist/js/main.cjs").main(args));
