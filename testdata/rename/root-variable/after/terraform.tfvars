name      = "a"
gibibytes = 2 # enough
