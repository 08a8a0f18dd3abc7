# Größen 📦 are set elsewhere.
locals {
  names = ["say \"hi\"", "CORP\\ops", "$${literal}", "%%{if}", "zoë 📦", "", "0"]
}

resource "terraform_data" "label" {
  count = length(local.names)
  input = { name = local.names[count.index] }
}

output "names" {
  value = terraform_data.label[*].output.name
}
