settings = { enabled = false }
