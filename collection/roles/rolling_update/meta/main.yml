---
galaxy_info:
  author: scw-inventory
  description: Update hosts a few at a time, each out of its load balancers meanwhile
  license: See the collection
  min_ansible_version: "2.14"
  platforms: []
dependencies: []
