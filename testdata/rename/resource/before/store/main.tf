# terraform_data.db holds the data.
resource "terraform_data" "db" /* two of them */ {
  count = 2
}

resource "terraform_data" "db_backup" {
  input      = ["terraform_data.db", [for terraform_data in [{ db = 1 }] : terraform_data.db]]
  depends_on = [terraform_data.db]

  lifecycle {
    replace_triggered_by = [terraform_data.db[0]]

    precondition {
      condition     = length(resource.terraform_data.db) == 2
      error_message = "There are ${length(terraform_data.db)}."
    }
  }
}

moved {
  from = terraform_data.legacy
  to   = terraform_data.db
}

check "ids" {
  assert {
    condition     = terraform_data.db[0].id != ""
    error_message = "No ID."
  }
}

output "ids" {
  value = <<-TEXT
    %{for db in terraform_data.db}${db.id} %{endfor}${terraform_data.db.0.id}
  TEXT
}
