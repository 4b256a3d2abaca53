"""Loads what `scw-inventory --list` printed into Ansible's inventory."""

from __future__ import annotations

import gc
import json
from collections.abc import Callable
from typing import Any

import ansible.template
from ansible.inventory.data import InventoryData
from ansible.inventory.host import Host
from ansible.utils.unsafe_proxy import wrap_var

from . import sources

# Before ansible-core 2.19 every string that is not marked unsafe is trusted.
trust: Callable[[str], str] = getattr(ansible.template, "trust_as_template", str)


class MarkedStrings(dict[str, str]):
    """Marks each distinct string once.

    Ansible trusts a script's strings, and prints an untrusted one as {"__ansible_unsafe": ...}. So a string that
    cannot be a template is trusted here too, and the two forms give the same output.
    """

    def __missing__(self, text: str) -> str:
        could_be_template = "{" in text or text.startswith("#jinja2:")
        marked: str = wrap_var(text) if could_be_template else trust(text)
        self[text] = marked
        return marked


def load(inventory: InventoryData, listing: str, path: str) -> list[str]:
    """Adds the hosts of the config at this path, and returns the warnings."""
    # Nothing made here is garbage, and Python's search for some would take two fifths of the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _load(inventory, listing, path)
    finally:
        if was_collecting:
            gc.enable()


def _load(inventory: InventoryData, listing: str, path: str) -> list[str]:
    groups = json.loads(listing)
    meta = groups.pop("_meta")
    host_variables = meta["hostvars"]

    source = sources.Source(path, shares_addresses=meta.get("scw_shares_addresses", False))
    warnings = sources.admit(source, host_variables, inventory.hosts)
    hosts = _add_groups(inventory, groups)

    strings = MarkedStrings()
    for name, host in hosts.items():
        _set_variables(host, _mark(host_variables.pop(name), strings))
    return warnings


def _add_groups(inventory: InventoryData, groups: dict[str, dict[str, list[str]]]) -> dict[str, Host]:
    hosts: dict[str, Host] = {}
    for listed_name, members in groups.items():
        group_name = inventory.add_group(listed_name)
        group = inventory.groups[group_name]

        for name in members.get("hosts", ()):
            if name not in hosts:
                hosts[name] = inventory.get_host(inventory.add_host(name))
            group.add_host(hosts[name])

        for child in members.get("children", ()):
            inventory.add_child(group_name, inventory.add_group(child))
    return hosts


def _mark(value: Any, strings: MarkedStrings) -> Any:
    if isinstance(value, str):
        return strings[value]
    if isinstance(value, list):
        return [_mark(item, strings) for item in value]
    if not isinstance(value, dict):
        return value
    if "__ansible_unsafe" in value:
        return wrap_var(value["__ansible_unsafe"])
    return {key: _mark(item, strings) for key, item in value.items()}


def _set_variables(host: Host, variables: dict[str, Any]) -> None:
    # inventory.set_variable walks every value again, which is most of what a script costs.
    if host.vars.keys().isdisjoint(variables):
        host.vars.update(variables)
        return

    # An earlier source has set some of them, and Ansible has its own rule for merging maps.
    for key, value in variables.items():
        host.set_variable(key, value)
