name = "a"
size = 2 # enough
