run "default" {
  command = plan
}
