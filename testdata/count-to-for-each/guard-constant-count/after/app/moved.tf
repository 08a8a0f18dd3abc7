output "tfmod_keys_terraform_data_disk" {
  description = "The keys that a caller's guard checks. tfmod prune removes this output."
  value       = length(terraform_data.disk) == 0 ? [] : try(slice([for disk in data.terraform_remote_state.catalog.outputs.disks : tostring(disk)], 0, 2), [null])
}
