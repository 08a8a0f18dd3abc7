module "function" {
  source  = "example/function/aws"
  version = "1.0.0"
}
