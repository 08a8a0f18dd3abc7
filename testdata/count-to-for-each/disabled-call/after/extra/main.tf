output "queues" {
  value = ["audit"]
}
