"""Tells the program about the play's hosts. The program decides what follows for a task's key and zone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

VARIABLES = ("id", "zone", "product", "project_id", "profile", "kapsule")


def describe_host(
    name: str | None, variables: Mapping[str, Any], template: Callable[[Any], object] = lambda value: value
) -> dict[str, object]:
    # On any other host, such as localhost, these names are the user's own, and may be defined by one of our lookups.
    if "scaleway_id" not in variables:
        return {"name": name}
    return {"name": name} | {key: template(variables.get(f"scaleway_{key}")) for key in VARIABLES}


def describe_batch(variables: Mapping[str, Any]) -> list[dict[str, object]]:
    """The other hosts that a run_once task stands for. Ansible builds each host's variables, which is slow."""
    others = (name for name in variables.get("ansible_play_batch", []) if name != variables["inventory_hostname"])
    return [describe_host(name, variables["hostvars"][name]) for name in others]
