locals {
  disks = [
    { name = "logs", device = "/dev/xvdf", size = 20 },
    { name = "data", device = "/dev/xvdg", size = 50 },
    { name = "backup", device = "/dev/xvdh", size = 200 },
  ]
}

resource "aws_instance" "server" {
  ami           = "ami-12345678"
  instance_type = "t3.micro"
}

resource "aws_ebs_volume" "disk" {
  count             = length(local.disks)
  availability_zone = aws_instance.server.availability_zone
  size              = local.disks[count.index].size
}

resource "aws_volume_attachment" "disk" {
  count       = length(local.disks)
  device_name = local.disks[count.index].device
  volume_id   = aws_ebs_volume.disk[count.index].id
  instance_id = aws_instance.server.id
}
