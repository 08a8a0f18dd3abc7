names = ["zoe", "ian"]
