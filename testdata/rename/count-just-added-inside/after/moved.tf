moved {
  from = module.app
  to   = module.web
}
