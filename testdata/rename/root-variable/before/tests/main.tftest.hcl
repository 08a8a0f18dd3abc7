variables {
  size = 5
}

run "helper" {
  module {
    source = "./tests/helper"
  }

  variables {
    size = var.size + 1
  }

  assert {
    condition     = var.size == 6
    error_message = "Not the helper's size."
  }
}

run "own" {
  assert {
    condition     = terraform_data.disk.input.size == var.size && var.size == 5
    error_message = "Not the file's size."
  }
}

run "too_small" {
  command = plan

  variables {
    size = 0
  }

  expect_failures = [var.size]
}
