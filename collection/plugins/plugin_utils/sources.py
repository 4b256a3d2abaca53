"""Compares a source's hosts with those of the sources before it, which the program cannot see."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ansible.inventory.host import Host

Variables = Mapping[str, Any]

MOST_SHOWN = 5
JUMP_OPTION = re.compile(r"""(?:ProxyJump[\s=]+|(?:^|\s)-J\s*)['"]?([^\s'"]+)|(ProxyCommand.*)""", re.IGNORECASE)


class CollisionError(Exception):
    """Two machines have one name."""


class Source(NamedTuple):
    path: str
    shares_addresses: bool


class Route(NamedTuple):
    """The way to a host. Two hosts with one route are one machine to ssh."""

    address: str
    port: str
    jump: str


# The source that gave each host its id, by name and id. Ansible's inventory_file may be a static file that only
# named the host.
_sources: dict[tuple[str, str], Source] = {}


def admit(source: Source, listed: Mapping[str, Variables], earlier: Mapping[str, Host]) -> list[str]:
    """Refuses a name that an earlier source gave to another machine, and returns the warnings."""
    machines = {name: host.vars for name, host in earlier.items() if _id_of(host.vars)}
    _refuse_namesakes(source, listed, machines)
    warnings = _warn_of_shared_routes(source, listed, machines)

    for name, variables in listed.items():
        if name not in machines:
            _sources[name, _id_of(variables)] = source
    return warnings


def _refuse_namesakes(source: Source, listed: Mapping[str, Variables], machines: Mapping[str, Variables]) -> None:
    lines = [
        f"{name} is {_id_of(theirs)} in {_source_of(name, theirs).path}, and {_id_of(listed[name])} in {source.path}"
        for name, theirs in machines.items()
        if name in listed and _id_of(listed[name]) not in ("", _id_of(theirs))
    ]
    if not lines:
        return

    title = "two sources give one name to different machines, which Ansible would merge into one host"
    template = Path(source.path).stem + "-{{ scaleway_name }}"
    fix = f'tell them apart with a prefix in {source.path}, such as: hostnames: ["{template}"]'
    raise CollisionError(_message(title, lines, fix))


def _warn_of_shared_routes(
    source: Source, listed: Mapping[str, Variables], machines: Mapping[str, Variables]
) -> list[str]:
    if source.shares_addresses or not machines:
        return []

    names_by_route: dict[Route, list[str]] = {}
    for name, theirs in machines.items():
        if "ansible_host" in theirs and not _source_of(name, theirs).shares_addresses:
            names_by_route.setdefault(_route_of(theirs), []).append(name)

    lines = []
    for name, ours in listed.items():
        route = _route_of(ours)
        for other in names_by_route.get(route, ()):
            if _id_of(machines[other]) != _id_of(ours):
                other_path = _source_of(other, machines[other]).path
                lines.append(f"{route.address}: {other} of {other_path}, and {name} of {source.path}")
    if not lines:
        return []

    title = "machines of two sources have one address, port and jump, so a task may run on the wrong machine"
    fix = "tell them apart (address_priority, bastion: true), or add to a config: on_collision: {addresses: allow}"
    return [_message(title, lines, fix)]


def _id_of(variables: Variables) -> str:
    return str(variables.get("scaleway_id", ""))


def _source_of(name: str, variables: Variables) -> Source:
    """A host that this plugin did not load came from a script or from a static file."""
    return _sources.get((name, _id_of(variables))) or Source(str(variables.get("inventory_file")), False)


def _route_of(variables: Variables) -> Route:
    address = str(variables.get("ansible_ssh_host") or variables.get("ansible_host", "")).lower()
    port = variables.get("ansible_ssh_port") or variables.get("ansible_port") or 22
    return Route(address, str(port), _jump_of(variables))


def _jump_of(variables: Variables) -> str:
    option = JUMP_OPTION.search(str(variables.get("ansible_ssh_common_args", "")))
    if option is None:
        return ""

    # Two configs may reach one bastion with different options.
    jump = option[1] or option[2]
    bastion = variables.get("scaleway_bastion")
    if isinstance(bastion, Mapping) and str(bastion.get("address")) in jump:
        return f"{bastion['address']}:{bastion.get('port')}"
    return jump


def _message(title: str, lines: list[str], fix: str) -> str:
    shown = lines[:MOST_SHOWN]
    if len(lines) > MOST_SHOWN:
        shown.append(f"and {len(lines) - MOST_SHOWN} more")
    return "\n  ".join([title, *shown, fix])
