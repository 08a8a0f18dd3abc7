moved {
  from = module.store[0]
  to   = module.store["logs"]
}

moved {
  from = module.store[1]
  to   = module.store["data"]
}
