data "terraform_remote_state" "written" {
  provider = terraform.east
  backend  = "local"
  config   = { path = var.writer_input }

  depends_on = [var.writer_input]
}

module "disk" {
  source = "../../disk"
  count  = 2
}

resource "terraform_data" "copy" {
  provider = terraform.east
  input    = [data.terraform_remote_state.written.outputs, module.disk[0].path]
}
