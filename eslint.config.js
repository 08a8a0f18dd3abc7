import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** Data flows one way: a folder imports only from itself and from the layers before it. */
const LAYERS = [
  ["src/common"],
  ["src/hcl"],
  ["src/evaluate"],
  ["src/terraform/address"],
  ["src/terraform/repository"],
  ["src/terraform/state"],
  ["src/terraform/config"],
  ["src/terraform/graph"],
  ["src/terraform/instances"],
  ["src/terraform/deployments"],
  ["src/refactor"],
  ["src/codemod"],
  ["codemods"],
  ["src/engine"],
  ["src/report", "src/verify"],
  ["src/cli", "src/lsp"],
];

const TESTS = ["**/*.test.ts", "**/testing/**"];

function importsOf(layer, index) {
  const later = [...LAYERS.slice(index + 1).flat(), "testdata"].map((folder) => folder.replace("src/", ""));
  const source = `/^(\\.\\.\\u002F)+(src\\u002F)?(${later.join("|")})\\u002F/`;
  const message = `${layer.join(" and ")} may import only from the layers before it: see eslint.config.js.`;
  return {
    files: layer.map((folder) => `${folder}/**/*.ts`),
    ignores: TESTS,
    // Unlike no-restricted-imports, this also sees import().
    rules: { "no-restricted-syntax": ["error", { selector: `[source.value=${source}]`, message }] },
  };
}

export default defineConfig(
  globalIgnores(["dist", "testdata/*/*/before", "testdata/*/*/after"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.nodeBuiltin },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["{src,codemods}/**/*.ts"],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
    },
  },
  {
    files: ["bin/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  LAYERS.map(importsOf),
);
