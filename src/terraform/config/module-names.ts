import type { Module } from "./module.ts";

/** What messages call the module at the top of the repository. */
export const ROOT_MODULE = "the root module";

export function moduleInWords({ name }: Module): string {
  return name === "." ? ROOT_MODULE : name;
}

export function folderInWords({ name }: Module): string {
  return name === "." ? "the top folder" : name;
}
