"""The least that an inventory plugin can do: names and groups, with no variable. The benchmark's floor."""

import json
import subprocess

from ansible.inventory.data import InventoryData
from ansible.parsing.dataloader import DataLoader
from ansible.plugins.inventory import BaseInventoryPlugin


class InventoryModule(BaseInventoryPlugin):
    NAME = "floor"

    def parse(self, inventory: InventoryData, loader: DataLoader, path: str, cache: bool = True) -> None:
        groups = json.loads(subprocess.check_output(["scw-inventory", "--list"]))
        del groups["_meta"]
        for group, members in groups.items():
            inventory.add_group(group)
            for host in members.get("hosts", ()):
                inventory.add_host(host, group)
