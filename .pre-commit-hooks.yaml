- id: tfmod-check
  name: tfmod check
  description: Stops a commit that tfmod would fix, or that reaches an object through its position in a list.
  entry: tfmod check
  language: node
  # Data files too, since a list that file() reads can shift while no Terraform file changes.
  files: \.(tf|tofu|tfvars|hcl|json|ya?ml|csv)$
  exclude: (^|/)\.terraform\.lock\.hcl$
  # One fix can span many files, so one process must see them all.
  require_serial: true

- id: tfmod-fix
  name: tfmod fix
  description: Makes tfmod's safe fixes.
  entry: tfmod fix
  language: node
  files: \.(tf|tofu|tfvars|hcl)(\.json)?$
  exclude: (^|/)\.terraform\.lock\.hcl$
  require_serial: true
