#!/usr/bin/env node
import { answerAtAGlance } from "../dist/js/glance.js";

if (!(await answerAtAGlance(process.argv.slice(2)))) await import("../dist/js/cli.js");
