names    = null
settings = {}
