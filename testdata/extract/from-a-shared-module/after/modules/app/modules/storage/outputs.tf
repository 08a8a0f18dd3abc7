output "bucket_ids" {
  description = "The ID of each terraform_data.bucket, by key"
  value       = { for key, bucket in terraform_data.bucket : key => bucket.id }
}

output "bucket_inputs" {
  description = "The input of each terraform_data.bucket, by key"
  value       = { for key, bucket in terraform_data.bucket : key => bucket.input }
}

output "bucket_outputs" {
  description = "The output of each terraform_data.bucket, by key"
  value       = { for key, bucket in terraform_data.bucket : key => bucket.output }
}
