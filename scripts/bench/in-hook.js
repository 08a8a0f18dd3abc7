// node in-hook.js ROUNDS FILE: git runs this as a pre-commit hook, so that tfmod is timed with a real commit's environment.
import { BARE_NODE, beside, tfmod } from "./measure.js";

const [rounds, file] = process.argv.slice(2);
beside([BARE_NODE, tfmod("check", file)], ".", Number(rounds));
