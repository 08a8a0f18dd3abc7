# Größen 📦 are set elsewhere.
locals {
  names = ["say \"hi\"", "CORP\\ops", "$${literal}", "%%{if}", "zoë 📦", "", "0"]
}

resource "terraform_data" "label" {
  for_each = toset(local.names)
  input    = { name = each.value }
}

output "names" {
  value = [for name in local.names : terraform_data.label[name].output.name]
}
