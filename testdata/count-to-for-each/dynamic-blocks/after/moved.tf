moved {
  from = aws_security_group.this[0]
  to   = aws_security_group.this["web"]
}

moved {
  from = aws_security_group.this[1]
  to   = aws_security_group.this["db"]
}
