locals {
  home  = "a"
  other = local.home
}
