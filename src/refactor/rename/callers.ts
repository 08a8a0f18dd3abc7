import type { Module } from "../../terraform/config/module.ts";

/** A module, and every module that calls it however indirectly. */
export function withCallers(module: Module): Set<Module> {
  const modules = new Set([module]);
  for (const callee of modules) for (const call of module.project.calls.callersOf(callee)) modules.add(call.module);
  return modules;
}

/** The local module that an address such as `module.a` calls. */
export function calleeAt(module: Module, address: string): Module | undefined {
  const call = address.startsWith("module.") ? module.declaration(address) : undefined;
  return call && module.project.calls.calleeOf(call);
}
