import type { StringForm } from "./json-values.ts";

/** JSON does not mark blocks, labels or expressions; Terraform knows them by name. */
export interface Schema {
  labels?: number;
  /** The argument that shows a block to have left out its labels. */
  unlabelledBy?: string;
  blocks?: Record<string, Schema>;
  /** The form of attributes that `forms` does not name; a template by default. */
  form?: StringForm;
  forms?: Record<string, StringForm>;
}

const LITERALS: Schema = { form: "literal" };
const DEPENDS_ON = { depends_on: "expression" } as const;
const CONDITIONS = { precondition: {}, postcondition: {} };

const dynamic: Schema = { labels: 1, forms: { iterator: "expression" } };
dynamic.blocks = { content: { blocks: { dynamic } } };

const provisioner: Schema = {
  labels: 1,
  forms: { when: "expression", on_failure: "expression" },
  blocks: { connection: {}, dynamic },
};

const lifecycle: Schema = {
  forms: { ignore_changes: "expression", replace_triggered_by: "expression" },
  blocks: { ...CONDITIONS, action_trigger: { forms: { events: "expression", actions: "expression" } } },
};

const resource: Schema = {
  labels: 2,
  forms: { ...DEPENDS_ON, provider: "expression" },
  blocks: { lifecycle, provisioner, connection: {}, dynamic },
};

const provider: Schema = { labels: 1, forms: { alias: "literal", version: "literal" }, blocks: { dynamic } };

const CONFIGURATION: Schema = {
  blocks: {
    terraform: {
      form: "literal",
      forms: { experiments: "expression", encryption: "template" },
      blocks: {
        backend: { ...LITERALS, labels: 1 },
        cloud: { ...LITERALS, blocks: { workspaces: LITERALS } },
        required_providers: LITERALS,
        provider_meta: { ...LITERALS, labels: 1 },
      },
    },
    provider,
    variable: { labels: 1, form: "literal", forms: { type: "expression" }, blocks: { validation: {} } },
    locals: {},
    output: { labels: 1, forms: { ...DEPENDS_ON, description: "literal", type: "expression" }, blocks: CONDITIONS },
    module: { labels: 1, forms: { ...DEPENDS_ON, providers: "expression" } },
    resource,
    data: resource,
    ephemeral: resource,
    action: { ...resource, blocks: { config: { blocks: { dynamic } } } },
    moved: { form: "expression" },
    import: { forms: { to: "expression", provider: "expression" } },
    removed: { forms: { from: "expression" }, blocks: { lifecycle, provisioner, connection: {} } },
    check: { labels: 1, blocks: { data: resource, assert: {} } },
  },
};

const override: Schema = { forms: { target: "expression", override_during: "expression" } };
const OVERRIDES = { override_resource: override, override_data: override, override_module: override };
const mock: Schema = { labels: 1 };

const TEST: Schema = {
  blocks: {
    ...OVERRIDES,
    test: {},
    provider,
    variable: CONFIGURATION.blocks!.variable!,
    variables: {},
    mock_provider: { labels: 1, blocks: { ...OVERRIDES, mock_resource: mock, mock_data: mock } },
    run: {
      labels: 1,
      forms: { command: "expression", expect_failures: "expression", providers: "expression" },
      blocks: { ...OVERRIDES, variables: {}, assert: {}, module: LITERALS, plan_options: { form: "expression" } },
    },
  },
};

const TERRAGRUNT: Schema = {
  blocks: {
    terraform: { blocks: { extra_arguments: { labels: 1 } } },
    include: { labels: 1, unlabelledBy: "path" },
    locals: {},
    dependency: { labels: 1 },
    generate: { labels: 1 },
  },
};

/** Any other JSON file is a file of variable values, which can have any name. */
export function schemaOfFile(path: string): Schema {
  if (/\.(tf|tofu)\.json$/.test(path)) return CONFIGURATION;
  if (path.endsWith(".hcl.json")) return TERRAGRUNT;
  return /\.(tf|tofu)test\.json$/.test(path) ? TEST : LITERALS;
}
