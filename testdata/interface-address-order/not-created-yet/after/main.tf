provider "aws" {
  skip_metadata_api_check = true
}

locals {
  has_appliance = true
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "app" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}

resource "aws_network_interface" "appliance" {
  count                   = local.has_appliance ? 1 : 0
  subnet_id               = aws_subnet.app.id
  private_ip_list         = ["10.0.1.24", "10.0.1.18", "10.0.1.20"]
  private_ip_list_enabled = true
}
