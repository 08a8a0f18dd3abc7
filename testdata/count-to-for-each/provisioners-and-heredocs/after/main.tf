locals {
  sites = [
    { name = "shop", aliases = ["store", "buy"] },
    { name = "blog", aliases = [] },
  ]
}

resource "terraform_data" "site" {
  for_each = { for site in local.sites : site.name => site }

  # local.sites[count.index] is the site.
  input = <<-EOT
    server_name ${each.value.name};
    %{for alias in each.value.aliases~}
    alias ${alias} ${each.value.name};
    %{endfor~}
    # $${count.index} is not expanded
  EOT

  provisioner "local-exec" {
    command = "echo ${each.value.name}"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.id}"
  }

  lifecycle {
    precondition {
      condition     = length(each.value.aliases) < 5
      error_message = "${each.value.name} has too many aliases."
    }
  }
}

output "config" {
  value = <<-EOT
    %{for position, site in [for site in local.sites : terraform_data.site[site.name]]~}
    ${position}: ${site.output}
    %{endfor~}
  EOT
}
