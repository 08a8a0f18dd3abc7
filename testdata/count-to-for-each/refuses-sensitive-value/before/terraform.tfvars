logins = ["hidden-one", "hidden-two"]
token  = "hidden-three"
