output "disk_paths" {
  description = "The path of each module.disk"
  value       = module.disk[*].path
}
