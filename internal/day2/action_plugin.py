"""Runs a scw.day2 module on the controller, so that no credential travels to a managed host."""

from __future__ import annotations

import json
import os
import pathlib
import subprocess

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, object] | None = None) -> dict[str, object]:
        super().run(tmp, task_vars)
        here = pathlib.Path(__file__)
        environment: dict[str, object] = {}
        self._compute_environment_string(environment)
        options = dict(self._task.args, _ansible_module_name=here.stem, _ansible_check_mode=self._task.check_mode, _ansible_diff=self._task.diff)
        # The options go through a pipe, so a secret among them is never on disk or in the process list.
        done = subprocess.run(
            [here.parents[2] / "bin" / "scw-day2", "/dev/stdin"], input=json.dumps(options, default=str), capture_output=True, encoding="utf-8",
            env={**os.environ, **{name: str(text) for name, text in environment.items()}}, check=False,
        )
        return json.loads(done.stdout) if done.stdout else {"failed": True, "msg": done.stderr}
