variables {
  gibibytes = 5
}

run "helper" {
  module {
    source = "./tests/helper"
  }

  variables {
    size = var.gibibytes + 1
  }

  assert {
    condition     = var.size == 6
    error_message = "Not the helper's size."
  }
}

run "own" {
  assert {
    condition     = terraform_data.disk.input.size == var.gibibytes && var.gibibytes == 5
    error_message = "Not the file's size."
  }
}

run "too_small" {
  command = plan

  variables {
    gibibytes = 0
  }

  expect_failures = [var.gibibytes]
}
