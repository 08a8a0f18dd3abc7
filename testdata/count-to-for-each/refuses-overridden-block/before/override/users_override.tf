resource "terraform_data" "user" {
  triggers_replace = local.names[count.index]
}
