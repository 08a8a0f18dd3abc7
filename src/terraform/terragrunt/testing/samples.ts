export const USERS = `variable "names" {
  type = list(string)
}

resource "terraform_data" "user" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
`;

export const unit = (rest = "", source = "../../modules//app") => `terraform {\n  source = "${source}"\n}\n\n${rest}\n`;

/** Units in JSON. One has a `terragrunt.hcl` too, which Terragrunt passes over. */
export const IN_JSON = {
  "modules/app/main.tf": USERS,
  "live/terragrunt.hcl": unit('inputs = { names = ["shared"] }'),
  "live/dev/terragrunt.hcl.json": JSON.stringify({
    include: { root: { path: "../terragrunt.hcl", merge_strategy: "deep" } },
    locals: { name: "${basename(get_terragrunt_dir())}" },
    inputs: { names: ["${local.name}"] },
  }),
  "live/prod/terragrunt.hcl.json": JSON.stringify({ include: { path: "${find_in_parent_folders()}" } }),
  "live/prod/terragrunt.hcl": unit('inputs = { names = ["hidden"] }'),
  "live/qa/terragrunt.hcl.json": JSON.stringify({
    terraform: {
      source: "../../modules//app",
      extra_arguments: { a: { commands: ["plan"], arguments: ["-var", 'names=["flag"]'] } },
    },
  }),
};

/** What Terragrunt gives each variable in `EVERY_KIND_OF_INPUT`. A real test holds Terragrunt to the same values. */
export const EXPECTED_INPUTS = {
  own: ["own"],
  shallow: ["unit"],
  inherited: ["root"],
  later_include: ["deep"],
  deep_list: ["deep", "unit"],
  deep_map: { kept: ["a"], joined: ["b", "c"], added: ["d"] },
  not_merged: ["default"],
  exposed: ["exposed"],
  paths: ["prod/app", "../..", "app", "live", "live/prod/app", "../../..", "prod", "app"],
  from_config: ["env"],
  from_config_inputs: ["env input"],
  from_fallback: ["fallback"],
  from_yaml: ["yaml"],
  from_root_file: ["beside root"],
  from_tfvars: ["tfvars"],
  as_json_text: ["text"],
  unit_var_file: ["unit var file"],
  replaced_auto_file: ["unit auto"],
  module_auto_file: ["module auto"],
  extra_var_file: ["optional"],
  extra_var: ["flag"],
  extra_env: ["env_vars"],
  only_on_init: ["input"],
};

const declarations = Object.keys(EXPECTED_INPUTS).map(
  (name) => `variable "${name}" {\n  type = any\n  default = ["default"]\n}\n`,
);

export const EVERY_KIND_OF_INPUT = {
  "modules/app/main.tf": declarations.join(""),
  "modules/app/a.auto.tfvars": 'replaced_auto_file = ["module"]\n',
  "modules/app/b.auto.tfvars": 'module_auto_file = ["module auto"]\n',
  "live/names.txt": "beside root",
  "live/root.hcl": `locals {
  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))
}

terraform {
  source = "\${get_repo_root()}/modules//app"

  extra_arguments "files" {
    commands           = get_terraform_commands_that_need_vars()
    arguments          = ["-var", "extra_var=[\\"flag\\"]"]
    required_var_files = ["\${get_parent_terragrunt_dir()}/required.tfvars"]
    optional_var_files = ["\${get_terragrunt_dir()}/optional.tfvars", "\${get_terragrunt_dir()}/absent.tfvars"]
    env_vars           = { TF_VAR_extra_env = "[\\"env_vars\\"]" }
  }

  extra_arguments "init" {
    commands  = ["init"]
    arguments = ["-var", "only_on_init=[]"]
  }
}

inputs = {
  shallow            = ["root"]
  inherited          = ["root"]
  later_include      = ["root"]
  from_config        = local.env.locals.names
  from_config_inputs = local.env.inputs.names
  from_root_file     = [file("names.txt")]
  paths = [
    path_relative_to_include(),
    path_relative_from_include(),
    basename(get_terragrunt_dir()),
    basename(get_parent_terragrunt_dir()),
    get_path_from_repo_root(),
    get_path_to_repo_root(),
    local.env.locals.dir,
    local.env.locals.original_dir,
  ]
}
`,
  "live/required.tfvars": 'extra_var_file = ["required"]\n',
  "live/deep.hcl": `inputs = {
  later_include = ["deep"]
  deep_list     = ["deep"]
  deep_map      = { kept = ["a"], joined = ["b"] }
}
`,
  "live/exposed.hcl": 'locals {\n  names = ["exposed"]\n}\n\ninputs = { not_merged = ["exposed"] }\n',
  "live/prod/env.hcl": `locals {
  names        = ["env"]
  dir          = basename(get_terragrunt_dir())
  original_dir = basename(get_original_terragrunt_dir())
}

inputs = { names = ["env input"] }
`,
  "live/prod/app/names.yaml": "- yaml\n",
  "live/prod/app/read.tfvars": 'names = ["tfvars"]\n',
  "live/prod/app/optional.tfvars": 'extra_var_file = ["optional"]\n',
  "live/prod/app/terraform.tfvars": 'unit_var_file = ["unit var file"]\n',
  "live/prod/app/a.auto.tfvars": 'replaced_auto_file = ["unit auto"]\n',
  "live/prod/app/terragrunt.hcl": `include "root" {
  path = find_in_parent_folders("root.hcl")
}

include "deep" {
  path           = "../../deep.hcl"
  merge_strategy = "deep"
}

include "other" {
  path           = find_in_parent_folders("exposed.hcl")
  merge_strategy = "no_merge"
  expose         = true
}

inputs = merge({ own = ["overridden"], shallow = ["unit"] }, {
  own           = ["own"]
  deep_list     = ["unit"]
  deep_map      = { joined = ["c"], added = ["d"] }
  exposed       = include.other.locals.names
  from_fallback = read_terragrunt_config("absent.hcl", { locals = { names = ["fallback"] } }).locals.names
  from_yaml     = yamldecode(file("names.yaml"))
  from_tfvars   = jsondecode(read_tfvars_file("read.tfvars")).names
  as_json_text  = jsonencode(["text"])
  unit_var_file = ["input"]
  extra_env     = ["input"]
  only_on_init  = ["input"]
})
`,
};
