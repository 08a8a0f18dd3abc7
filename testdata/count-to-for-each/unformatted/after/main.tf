locals {
	names=["web","api"]
}

resource terraform_data app {
	for_each = toset(local.names) // one each
	input={
		name=each.value   /* not the ID */
		team   =   "platform"
	}
}

resource "terraform_data" "token" { for_each = toset(local.names) }

resource "terraform_data" "login" {
	for_each = toset(local.names)
	input    = [each.value, terraform_data.token[each.key].id]
}

output "ids" { value=[for name in local.names : terraform_data.app[name].id] }
