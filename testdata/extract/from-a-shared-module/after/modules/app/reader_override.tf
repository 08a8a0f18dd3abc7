resource "terraform_data" "reader" {
  input = module.storage.bucket_ids["logs"]
}
