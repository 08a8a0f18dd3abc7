locals {
  zones = {
    us-east-1a = 0
    us-east-1b = 1
  }
}

module "one" {
  source = "../.."
  zones  = local.zones
}

module "many" {
  source   = "../.."
  for_each = toset(["blue"])
  zones    = local.zones
}

module "counted" {
  source = "../.."
  count  = 1
  zones  = local.zones
}

resource "aws_vpc_endpoint" "one" {
  vpc_id            = module.one.vpc_id
  service_name      = "com.amazonaws.us-east-1.logs"
  vpc_endpoint_type = "Interface"
  subnet_ids        = module.one.subnet_ids
}

resource "aws_vpc_endpoint" "many" {
  vpc_id            = module.many["blue"].vpc_id
  service_name      = "com.amazonaws.us-east-1.logs"
  vpc_endpoint_type = "Interface"
  subnet_ids        = module.many["blue"].subnet_ids
}

resource "aws_vpc_endpoint" "counted" {
  vpc_id            = module.counted[0].vpc_id
  service_name      = "com.amazonaws.us-east-1.logs"
  vpc_endpoint_type = "Interface"
  subnet_ids        = module.counted[0].subnet_ids
}
