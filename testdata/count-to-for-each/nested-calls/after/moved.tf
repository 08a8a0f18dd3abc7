moved {
  from = module.org.module.team[0].module.user[0]
  to   = module.org.module.team[0].module.user["x"]
}

moved {
  from = module.org.module.team[0].module.user[1]
  to   = module.org.module.team[0].module.user["y"]
}

moved {
  from = module.org.module.team[1].module.user[0]
  to   = module.org.module.team[1].module.user["x"]
}

moved {
  from = module.org.module.team[1].module.user[1]
  to   = module.org.module.team[1].module.user["y"]
}
