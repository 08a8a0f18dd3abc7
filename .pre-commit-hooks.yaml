- id: tfmod-check
  name: tfmod check
  description: Stops a commit that tfmod would fix, or that shifts a list which count walks.
  entry: tfmod check
  language: node
  files: &terraform \.(tf|tofu|tfvars)(\.json)?$
  # One fix can span many files, so one process must see them all.
  require_serial: true

- id: tfmod-fix
  name: tfmod fix
  description: Makes tfmod's safe fixes.
  entry: tfmod fix
  language: node
  files: *terraform
  require_serial: true
