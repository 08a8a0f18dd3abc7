locals {
  sites = [
    { name = "shop", aliases = ["store", "buy"] },
    { name = "blog", aliases = [] },
  ]
}

resource "terraform_data" "site" {
  count = length(local.sites)

  # local.sites[count.index] is the site.
  input = <<-EOT
    server_name ${local.sites[count.index].name};
    %{for alias in local.sites[count.index].aliases~}
    alias ${alias} ${local.sites[count.index].name};
    %{endfor~}
    # $${count.index} is not expanded
  EOT

  provisioner "local-exec" {
    command = "echo ${local.sites[count.index].name}"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.id}"
  }

  lifecycle {
    precondition {
      condition     = length(local.sites[count.index].aliases) < 5
      error_message = "${local.sites[count.index].name} has too many aliases."
    }
  }
}

output "config" {
  value = <<-EOT
    %{for position, site in terraform_data.site~}
    ${position}: ${site.output}
    %{endfor~}
  EOT
}
