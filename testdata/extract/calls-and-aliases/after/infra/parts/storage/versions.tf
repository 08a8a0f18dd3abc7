terraform {
  required_version = ">= 1.4"

  required_providers {
    terraform = {
      source                = "terraform.io/builtin/terraform"
      configuration_aliases = [terraform.east]
    }
  }
}
