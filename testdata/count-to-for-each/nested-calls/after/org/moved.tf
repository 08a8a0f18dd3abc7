moved {
  from = module.team[0]
  to   = module.team["a"]
}

moved {
  from = module.team[1]
  to   = module.team["b"]
}
