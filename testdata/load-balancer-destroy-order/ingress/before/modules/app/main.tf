variable "name" {}

resource "kubernetes_ingress_v1" "this" {
  metadata {
    name = var.name
  }

  spec {
    ingress_class_name = "alb"
  }
}
