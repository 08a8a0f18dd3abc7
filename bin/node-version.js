// An older Node would fail later, with an error that does not name the cause.
const needed = Number.parseInt(require("../package.json").engines.node.replace(">=", ""));

if (Number.parseInt(process.versions.node) < needed) {
  console.error(`tfmod needs Node.js ${needed} or later, and ${process.execPath} is ${process.version}.`);
  process.exit(1);
}
