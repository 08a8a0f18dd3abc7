- name: platform
  members: [zoe, ian]
- name: apps
  members: [ian]
