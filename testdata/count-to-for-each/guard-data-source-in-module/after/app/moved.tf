output "tfmod_keys_server_terraform_data_disk" {
  description = "The keys that a caller's guard checks. tfmod prune removes this output."
  value       = { for key, instance in module.server : key => instance.tfmod_keys_terraform_data_disk }
}
