# The inventory of a Scaleway account: ansible-inventory -i scw-inventory.yml --graph
# `ansible-doc -t inventory scw.day2.inventory` lists every key.
# The secret key comes from SCW_SECRET_KEY, from ~/.config/scw/config.yaml, or from a !vault value here.
plugin: scw.day2.inventory
