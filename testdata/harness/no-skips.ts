import type { Reporter, TestModule } from "vitest/node";

/** Fails a run in which a test was skipped. For machines that have the whole toolchain. */
export default class NoSkips implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    for (const { module, fullName } of skipped) console.error(`Skipped: ${module.relativeModuleId} > ${fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  }
}
