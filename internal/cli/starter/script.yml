#!/usr/bin/env scw-inventory
# This file is executable, and is its own inventory: ansible-inventory -i scw-inventory.yml --graph
# The secret key comes from SCW_SECRET_KEY or from ~/.config/scw/config.yaml.
#
# As a plugin it can also open a vault, and costs a recent Ansible less time. To switch, run
# `scw-day2 --install ~/.ansible/collections`, delete the first line, and name scw.day2.inventory below.
plugin: scw-inventory
