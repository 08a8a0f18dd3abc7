locals {
	names=["web","api"]
}

resource terraform_data app {
	count=length( local.names ) // one each
	input={
		name=local.names[ count.index ]   /* not the ID */
		team   =   "platform"
	}
}

resource "terraform_data" "token" { count = length(local.names) }

resource "terraform_data" "login" {
	count = length(local.names)
	input = [local.names[count.index], terraform_data.token[count.index].id]
}

output "ids" { value=terraform_data.app[*].id }
