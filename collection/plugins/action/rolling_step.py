"""The judgements of the role rolling_update and of its playbooks. No other play should call this plugin.

The option `step` names a method of Steps, and the other options are its arguments. No step calls the API or a host.
"""

from __future__ import annotations

import os
import pathlib
import shlex
import time
from typing import Any, Literal

from ansible import constants
from ansible.module_utils.parsing.convert_bool import boolean
from ansible.plugins.action import ActionBase

from ..plugin_utils import rollout_rules as rules
from ..plugin_utils.rollout_ledger import Departure, Ledger
from ..plugin_utils.rollout_rules import Machine, RefusalError

Result = dict[str, Any]

ADDRESS_VARIABLES = ("scaleway_public_ipv4", "scaleway_public_ipv6", "scaleway_private_ipv4", "scaleway_private_ipv6")


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> Result:
        super().run(tmp, task_vars)

        arguments = dict(self._task.args)
        step = getattr(Steps(self, task_vars or {}), arguments.pop("step"))
        try:
            return {"changed": False, **(step(**arguments) or {})}
        except RefusalError as refusal:
            return {"failed": True, "msg": printable(str(refusal))}


class Steps:
    """The steps of one host, in the order in which the role takes them."""

    def __init__(self, action: ActionBase, variables: dict[str, Any]) -> None:
        self._action = action
        self._variables = variables
        self._play = action._task._parent._play  # 2.14 has no get_play
        self._host: str = variables["inventory_hostname"]
        self._batch: list[str] = variables["ansible_play_batch"]

        # Ansible removes this directory as the run ends.
        self._ledger = Ledger(pathlib.Path(constants.DEFAULT_LOCAL_TMP, f"rollout-{self._play._uuid}"))

    def enter(self) -> None:
        rules.check_strategy(self._action._templar.template(self._play.strategy), self._batch)
        self.check_no_host_is_lost()

        # Within its batch, a host that was ended looks like a host that failed. Only the failed host stays missing.
        missing = set(self._variables["ansible_play_hosts_all"]) - set(self._variables["ansible_play_hosts"])
        last_batch = self._ledger.last_batch()
        if self._host not in last_batch:
            if failed := sorted(missing & last_batch):
                raise RefusalError(f"The rollout stops because {', '.join(failed)} failed outside the role.")
            self._ledger.begin_batch({*self._batch, *missing})

        self._ledger.mark(self._host)

    def read_settings(self, tasks: str | None, verify: str | None, reboot: object, keep: object) -> Result:
        if keep not in (None, "") and int(str(keep)) < 1:
            raise RefusalError("rolling_update_backup_keep must be 1 or more. To keep every backup, leave it unset.")

        settings = {
            "tasks": self._find_task_file("rolling_update_tasks", tasks),
            "verify": self._find_task_file("rolling_update_verify", verify),
            "reboot": parse_reboot(reboot),
        }
        return {**settings, "needs_host": any(settings.values())}

    def triage(
        self, survey: Result, if_stopped: Literal["skip", "refuse", "take"], refuse_kapsule: bool, needs_pool: bool
    ) -> Result:
        """Decides whether the host is taken. The API's word counts, if the survey has it."""
        inventory = self._machine_of_inventory()
        machine: Machine = survey.get("machine", inventory)
        is_stopped = machine["state"] in ("stopped", "stopped in place")

        if machine["held"]:
            return say(f"{self._host} is held, so it is skipped. To end the hold, run lb_drain with state=restored.")
        if machine["kapsule"] and refuse_kapsule:
            raise RefusalError(
                f"{self._host} is a Kapsule node, whose pods must be drained first. Leave it out, "
                "and use scw.day2.k8s_node_reboot_action or scw.day2.k8s_node_replace_action."
            )
        if is_stopped and if_stopped == "skip":
            return say(f"{self._host} is {machine['state']}, so it is skipped.")
        if is_stopped and if_stopped == "refuse" and machine is not inventory:
            raise RefusalError(f"{self._host} is {machine['state']}, so it cannot be reached.")

        rules.check_address(self._host, self._variable("ansible_host"), inventory, machine)
        if needs_pool and not survey["backends"] and not machine["drained"]:
            raise RefusalError(
                f"{self._host} is in no load balancer's pool, and has no record of one. "
                "If that is right, set rolling_update_drain: if_present."
            )
        return {"is_taken": True, "was_drained": machine["drained"]}

    def choose_turn(self, triage: Result, has_work: bool, otherwise: str) -> Result:
        """For the playbooks. A host that was left drained goes first: its peers may be the last healthy servers."""
        if "is_taken" not in triage:
            return {"turn": "never"}
        if triage["was_drained"]:
            return {"turn": "first"}
        if has_work:
            return {"turn": "later"}
        return {"turn": "never", **say(f"{self._host} {otherwise}, so it is skipped.")}

    def check_connection(self, attempt: Result) -> None:
        if attempt.get("unreachable"):
            raise RefusalError(f"{self._host} cannot be reached; scw-inventory --explain {self._host} may say why.")

    def note_departures(self, survey: Result, min_healthy: int | str) -> None:
        departures = [
            Departure(
                host=self._host,
                address=backend["address"],
                backend_id=backend["backend_id"],
                pool_name=pool_name(backend),
                healthy=backend["healthy"],
                min_healthy=int(min_healthy),
            )
            for backend in survey["backends"]
            if "healthy" in backend  # else the host is out of this pool already
        ]
        self._ledger.mark(self._host, departures)

    def check_batch(self) -> None:
        rules.check_pools(self._ledger.departures())

    def announce(self, backends: list[Result]) -> Result:
        """A host that stops answering skips the rescue, so this is the last chance to say where the host is."""
        verb = "would leave" if self._action._task.check_mode else "is out of"
        return say(
            f"{self._host} {verb} {', '.join(map(pool_name, backends))}. "
            f"If the run ends before it is put back, it is left drained: run again with --limit {self._host}."
        )

    def pause(self, seconds: int | str) -> None:
        """A module would need a Python, and the hosts' variables may name one that the controller lacks."""
        if not self._action._task.check_mode:
            time.sleep(max(int(seconds), 0))

    def report_failure(self, survey: Result, triage: Result, backup: str) -> None:
        rerun = f"run again with --limit {self._host} first"
        if survey.get("skipped") or ("machine" in survey and not survey["machine"]["drained"]):
            raise RefusalError(f"{self._host} failed, so the rollout stops. It is not drained. Mend it, and {rerun}.")

        # The new backup of a host that an earlier run left drained may hold a failed patch.
        is_good = not triage.get("was_drained") and shlex.quote(backup) == backup
        variables = f"-e target={shlex.quote(self._host)} -e backup={backup if is_good else 'NAME'}"
        raise RefusalError(
            f"{self._host} failed, so the rollout stops. It {whereabouts(survey)}. Until it is back, its peers may be "
            f"refused as the last healthy servers. Mend it, and {rerun}, or roll it back: "
            f"ansible-playbook -i INVENTORY scw.day2.rolling_restore {variables}"
        )

    def finish(self) -> None:
        self._ledger.unmark(self._host)

    def check_no_host_is_lost(self) -> None:
        """A lost host entered the role and never finished: it failed, stopped answering, or met a meta: end_*."""
        if lost := sorted(self._ledger.marked_hosts() - set(self._batch)):
            raise RefusalError(
                f"The rollout stops because {', '.join(lost)} failed or was ended early, and may be left drained. "
                f"Run again with --limit {','.join(lost)} first."
            )

    def _variable(self, name: str) -> Any:
        return self._action._templar.template(self._variables.get(name))

    def _machine_of_inventory(self) -> Machine:
        tags = self._variable("scaleway_tags") or []
        return Machine(
            state=self._variable("scaleway_state") or "",
            addresses=[address for name in ADDRESS_VARIABLES for address in self._variable(name) or []],
            kapsule="scaleway_kapsule" in self._variables,
            held="scw-held" in tags,
            drained=any(tag.startswith("scw-drained=") for tag in tags),
        )

    def _find_task_file(self, variable: str, name: str | None) -> str:
        """Left to include_tasks, a relative name would be looked for among the role's own files first."""
        if not name:
            return ""

        candidates = (os.path.join(self._variables["playbook_dir"], name), os.path.abspath(name))
        path = next(filter(os.path.isfile, candidates), None)
        if not path:
            raise RefusalError(f"{variable}: {name} is neither beside the playbook nor in the working directory.")

        if ending := next(rules.endings(self._action._loader.load_from_file(path)), None):
            raise RefusalError(
                f"{variable}: {name} has meta: {ending}, after which no step would put a host back in its pools. "
                "Put the tasks that it skips in a block with a when."
            )
        return path


def parse_reboot(setting: object) -> bool | str:
    if setting == "if_required":
        return "if_required"
    try:
        return bool(boolean(setting or False))
    except TypeError:
        raise RefusalError(f"rolling_update_reboot must be true, false or if_required, not {setting}.") from None


def whereabouts(survey: Result) -> str:
    """Reads the diff of the restore that lb_drain would make."""
    if "diff" not in survey:
        return "may be left drained"
    if survey["diff"]["before"]["pools"] == survey["diff"]["after"]["pools"] != []:
        return "is back in its pools, but was not seen healthy, so it still counts as drained"
    return "is left drained"


def pool_name(backend: Result) -> str:
    return f"{backend['name']}/{backend['backend_name']}"


def say(message: str) -> Result:
    return {"msg": printable(message), "_ansible_verbose_always": True}


def printable(message: str) -> str:
    """The name of a balancer or a backend could hold a terminal's control codes."""
    return "".join(character if character.isprintable() else "?" for character in message)
