variable "names" {
  type    = list(string)
  default = ["carol", "alice", "bob"]
}
