"""Opens a config's credentials, runs scw-inventory and loads its answer. Every decision is the program's."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleParserError
from ansible.inventory.data import InventoryData
from ansible.parsing.dataloader import DataLoader
from ansible.parsing.vault import is_encrypted_file
from ansible.plugins.inventory import BaseInventoryPlugin

from ..plugin_utils import loading, program

DOCUMENTATION = """
name: inventory
short_description: The machines of a Scaleway account
author: scw-inventory
description:
  - Finds every Instance, Elastic Metal, Apple silicon and Dedibox machine, joins it to its private networks, and
    picks its address, name and groups.
  - "The config is a file whose name ends in C(.yml) or C(.yaml), and that holds C(plugin: scw.day2.inventory)."
  - A credential may be a C(!vault) value, or a template with any lookup or extra variable.
  - When the inventory cannot be trusted, Ansible stops with one message and exit status 1.
notes:
  - Expressions are evaluated by the program C(scw-inventory), in a subset of Jinja. For more, add
    C(ansible.builtin.constructed) as a second source.
  - C(--flush-cache) and the meta task C(refresh_inventory) refresh the cache.
  - With the extra variable C(scw_command), Ansible runs the program with those arguments and the opened credentials,
    and then exits with its status. See the last example.
extends_documentation_fragment: scw.day2.config
"""

EXAMPLES = """
# Every machine, with the key in SCW_SECRET_KEY or in Scaleway's config file
plugin: scw.day2.inventory

---
# Production, through the gateway's bastion, with the key from a password manager
plugin: scw.day2.inventory
secret_key: "{{ lookup('pipe', 'pass show scaleway/secret-key') }}"
tags: [env=prod]
states: [running]
bastion: true
keyed_groups:
  - {key: scaleway_labels.role, prefix: role}

# Why does web-1 have that address?
#   ansible-inventory -i fleet.yml --list -e "scw_command='--explain web-1'"
"""

PREFIX = "scw-inventory: "
WARNING_PREFIX = PREFIX + "warning: "


class InventoryModule(BaseInventoryPlugin):
    NAME = "scw.day2.inventory"

    def verify_file(self, path: str) -> bool:
        return path.endswith((".yml", ".yaml")) and bool(super().verify_file(path))

    def parse(self, inventory: InventoryData, loader: DataLoader, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        config = _read_config(loader, path)
        # When enable_plugins names this plugin, it is offered every YAML file.
        if not isinstance(config, Mapping) or config.get("plugin") != self.NAME:
            raise AnsibleParserError(f"{path} does not say plugin: {self.NAME}")

        try:
            listing = self._run(config, path, refresh=not cache)
            for warning in loading.load(inventory, listing, path):
                self.display.warning(warning, formatted=True)
        except Exception as error:  # noqa: BLE001
            # Ansible would turn any exception into a warning, run the play without these hosts, and exit 0.
            self.display.error(f"{self.NAME}: {error}", wrap_text=False)
            sys.exit(1)

    def _run(self, config: Mapping[str, Any], path: str, refresh: bool) -> str:
        program.check_version("scw-inventory")
        # The program reads the file itself: Ansible's YAML takes 1.10 for 1.1, and loses line numbers.
        # Given first, the path is one that a leftover SCW_INVENTORY_SNAPSHOT cannot replace.
        arguments = [os.path.abspath(path), "--credentials-stdin"]
        decrypted = self._decrypt_credentials(config, path)
        decrypted["extra_variables"] = " ".join(map(str, self._vars))

        if "scw_command" in self._vars:
            arguments += shlex.split(str(self._vars["scw_command"]))
            sys.exit(program.run("scw-inventory", arguments, decrypted, capture=False).returncode)

        arguments += ["--list", "--refresh"] if refresh else ["--list"]
        done = program.run("scw-inventory", arguments, decrypted)
        said = self._show_warnings(done.stderr)
        if done.returncode != 0:
            raise program.ProgramError(said or f"scw-inventory ended with status {done.returncode}")
        if said:
            self.display.display(said, stderr=True)
        return done.stdout

    def _decrypt_credentials(self, config: Mapping[str, Any], path: str) -> dict[str, str]:
        """Returns what only Ansible can read."""
        self.templar.available_variables = dict(self._vars, ansible_search_path=[os.path.dirname(path)])

        decrypted = {}
        for key in program.build()["credential_keys"]:
            setting = config.get(key)
            try:
                if _is_vaulted(setting):
                    decrypted[key] = str(setting)
                elif isinstance(setting, str) and "{" in setting:
                    filled = self.templar.template(setting)
                    decrypted[key] = "" if filled is None else str(filled)
            except Exception as error:  # noqa: BLE001
                raise program.ProgramError(f"{path}: cannot open {key}: {error}") from None

        with open(path, "rb") as file:
            if is_encrypted_file(file):
                decrypted["config"] = self.loader._get_file_contents(path)[0].decode()
        return decrypted

    def _show_warnings(self, stderr: str) -> str:
        """Returns the messages that are not warnings. An indented line continues the message above it."""
        others = []
        for message in re.split(r"\n(?! )", stderr.strip()):
            if message.startswith(WARNING_PREFIX):
                self.display.warning(message.removeprefix(WARNING_PREFIX), formatted="\n" in message)
            else:
                others.append(message.removeprefix(PREFIX))
        return "\n".join(others)


def _read_config(loader: DataLoader, path: str) -> object:
    if hasattr(loader, "get_text_file_contents"):  # ansible-core 2.19 or later
        return loader.load_from_file(path, cache="none", trusted_as_template=True)
    return loader.load_from_file(path, cache=False)


def _is_vaulted(value: object) -> bool:
    # The class has two names, and no public home that all versions share.
    return type(value).__name__ in ("AnsibleVaultEncryptedUnicode", "EncryptedString")
