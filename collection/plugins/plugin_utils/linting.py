"""Lets ansible-lint check a task's options. No play runs this code.

AnsibleModule is stricter than the program: it knows no template, and compares choices in their letter case. So the
argument spec is fitted to the task, and holds only the checks that the program would fail too.
"""

from __future__ import annotations

import json
import re
from typing import Any

from ansible.module_utils import basic

from . import program

TEMPLATE = re.compile(r"\{[{%#]")


def check_options(module_name: str) -> None:
    options = json.loads((program.ROOT / "meta" / "options.json").read_bytes())[module_name]
    given = basic._load_params()

    spec = _spec_of_names(options, [given])
    for name, option in options.items():
        if "choices" in option:
            spec[name].update(_spec_of_choices(option, _values_of(name, option, [given])))

    # A task's options may all come from one template.
    if "_raw_params" not in given:
        basic.AnsibleModule(argument_spec=spec, supports_check_mode=True)


def _spec_of_names(options: dict[str, Any], maps: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """maps holds the task's options, or each map that the task gives to one option."""
    spec: dict[str, dict[str, Any]] = {key: {"type": "raw"} for keys in maps for key in keys if TEMPLATE.search(key)}
    for name, option in options.items():
        spec[name] = {"type": "raw", "aliases": option.get("aliases", []), "no_log": False}
        if "options" in option:
            spec[name].update(_spec_of_maps(option, _values_of(name, option, maps)))
    return spec


def _spec_of_maps(option: dict[str, Any], values: list[Any]) -> dict[str, Any]:
    items = _items_of(values)
    if not items or not all(isinstance(item, dict) for item in items):
        return {}

    keys = _spec_of_names(option["options"], items)
    if all(isinstance(value, list) for value in values):
        return {"type": "list", "elements": "dict", "options": keys}
    if all(isinstance(value, dict) for value in values):
        return {"type": "dict", "options": keys}
    return {}


def _spec_of_choices(option: dict[str, Any], values: list[Any]) -> dict[str, Any]:
    accepted = {choice.lower() for choice in [*option["choices"], option.get("unknown", ""), ""]}
    literals = [str(item) for item in _items_of(values) if item is not None and not TEMPLATE.search(str(item))]
    words = [word.strip().lower() for literal in literals for word in literal.split(",")]
    if accepted.issuperset(words):
        return {}
    return {"choices": option["choices"]}


def _values_of(name: str, option: dict[str, Any], maps: list[dict[str, Any]]) -> list[Any]:
    spellings = [name, *option.get("aliases", [])]
    return [keys[spelling] for keys in maps for spelling in spellings if spelling in keys]


def _items_of(values: list[Any]) -> list[Any]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]
