"""Runs a scw.day2 module on the controller, so that no credential travels to a managed host."""

from __future__ import annotations

import os
from typing import Any

from ansible.plugins.action import ActionBase

from . import hosts, program


class ControllerAction(ActionBase):
    """Each module has an action plugin that is this class, with the module's name."""

    module_name: str
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)

        environment: dict[str, object] = {}
        self._compute_environment_string(environment)
        options = dict(
            self._task.args,
            _ansible_module_name=self.module_name,
            _ansible_check_mode=self._task.check_mode,
            _scw_host=self._describe_host(task_vars or {}),
            _scw_replaced_variables={name: os.environ.get(name, "") for name in environment},
        )
        result = program.run_day2(options, {name: str(text) for name, text in environment.items()})

        # The role sets this on its own tasks, so that a message names the role's variable and not the option.
        for phrase, replacement in (task_vars or {}).get("scw_day2_wording", {}).items():
            if "msg" in result:
                result["msg"] = result["msg"].replace(phrase, replacement)
            if "warnings" in result:
                result["warnings"] = [warning.replace(phrase, replacement) for warning in result["warnings"]]
        return result

    def _describe_host(self, task_vars: dict[str, Any]) -> dict[str, object]:
        host = hosts.describe_host(task_vars.get("inventory_hostname"), task_vars, self._templar.template)
        host["delegate_to"] = self._task.delegate_to or None
        if self._task.run_once:
            host.update(run_once=True, batch=hosts.describe_batch(task_vars))
        return host
