locals {
  names = ["web", "api"]
}

resource "terraform_data" "app" {
  count = length(local.names)

  input = {
    name = element(
      local.names, # in the order of the rollout
      count.index,
    )
  }
}

output "first" {
  value = element(terraform_data.app[*].input.name, /* the canary */ 0)
}
