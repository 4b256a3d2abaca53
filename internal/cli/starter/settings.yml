
# From a laptop outside the VPC, public addresses come first. Inside it, remove this line.
address_priority: [public_ipv4, private_ipv4, public_ipv6, private_ipv6]

# Make an empty inventory an error: it usually means the wrong key or a misspelt tag.
# min_hosts: 1

# ansible.cfg makes a pattern that names no group an error. These groups exist even when they are empty.
# declared_groups: [scw_tag_db]

# ssh does not know a new machine's key. This checks it against the fingerprints that the Instance has published.
# host_keys: verified

# To reach a private address from outside, jump through the network's Public Gateway. The hop needs
# an ssh agent, or options of its own, as in `bastion: {ssh_args: -i ~/.ssh/deploy}`.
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

# Read more about each host: also firewall, volumes, types and lifecycle. Each needs its own permission.
# facts: [load_balancers, services.rdb]

# `scw-inventory --audit` warns of all that it finds. A policy picks the rules, and makes them fail.
# audit:
#   rules: [open_ports, open_database, unhealthy_backend]
