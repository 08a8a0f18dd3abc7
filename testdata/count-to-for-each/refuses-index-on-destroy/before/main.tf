locals {
  names = ["oak", "elm"]
}

resource "terraform_data" "node" {
  count = length(local.names)
  input = { name = local.names[count.index] }

  provisioner "local-exec" {
    when    = destroy
    command = "echo releasing slot ${count.index}"
  }
}
