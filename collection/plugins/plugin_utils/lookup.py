"""Runs a lookup in the program, which picks its key and its zone as for a module."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase

from . import hosts, program


class ProgramLookup(LookupBase):
    def run_program(self, name: str, keywords: Mapping[str, object], variables: Mapping[str, Any]) -> dict[str, Any]:
        host = hosts.describe_host(variables.get("inventory_hostname"), variables, self._templar.template)
        host["delegate_to"] = list(variables.get("ansible_delegated_vars", {}))
        arguments = dict(
            keywords,
            _ansible_module_name=name,
            _ansible_check_mode=bool(variables.get("ansible_check_mode")),
            _scw_host=host,
        )

        result = program.run_day2(arguments)

        # A warning may explain the failure, as for a name that YAML has read as a number.
        for warning in result.get("warnings", []):
            self._display.warning(warning)
        if result.get("failed"):
            raise AnsibleLookupError(result["msg"])
        return result
