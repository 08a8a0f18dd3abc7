resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "main" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}

resource "aws_network_interface" "written" {
  subnet_id = aws_subnet.main.id
  private_ip_list = [
    "10.0.1.18",
    "10.0.1.20", # web
    "10.0.1.24", # management
    "10.0.1.25",
  ]
  private_ip_list_enabled = true
}

resource "aws_network_interface" "computed" {
  subnet_id               = aws_subnet.main.id
  private_ip_list         = ["10.0.1.42", cidrhost(aws_subnet.main.cidr_block, 40), cidrhost(aws_subnet.main.cidr_block, 41)]
  private_ip_list_enabled = true
}

output "primaries" {
  value = [aws_network_interface.written.private_ip, aws_network_interface.computed.private_ip]
}
