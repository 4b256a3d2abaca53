#!/usr/bin/env scw-inventory
# This file is executable, and is its own inventory: ansible-inventory -i scw-inventory.yml --graph
# The secret key comes from SCW_SECRET_KEY or from ~/.config/scw/config.yaml.
plugin: scw-inventory

# From a laptop outside the VPC, public addresses come first. Inside it, remove this line.
address_priority: [public_ipv4, private_ipv4, public_ipv6, private_ipv6]

# To reach a private address from outside, jump through the network's Public Gateway.
# bastion: true

# ansible.cfg logs in as root, as Instances expect. Elastic Metal and Apple machines have other
# users; this sets each machine's own, and beats group_vars and -u.
# compose:
#   ansible_user: scaleway_ssh_user

# Leave out Kubernetes nodes, which Kapsule manages.
# exclude:
#   tags: [kapsule=*]

# Keep to some of the fleet.
# states: [running]
# tags: [env=prod]
# regions: [fr-par]
