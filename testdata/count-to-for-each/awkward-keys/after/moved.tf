moved {
  from = terraform_data.label[0]
  to   = terraform_data.label["say \"hi\""]
}

moved {
  from = terraform_data.label[1]
  to   = terraform_data.label["CORP\\ops"]
}

moved {
  from = terraform_data.label[2]
  to   = terraform_data.label["$${literal}"]
}

moved {
  from = terraform_data.label[3]
  to   = terraform_data.label["%%{if}"]
}

moved {
  from = terraform_data.label[4]
  to   = terraform_data.label["zoë 📦"]
}

moved {
  from = terraform_data.label[5]
  to   = terraform_data.label[""]
}

moved {
  from = terraform_data.label[6]
  to   = terraform_data.label["0"]
}
