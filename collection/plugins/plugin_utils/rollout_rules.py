"""The refusals of the role rolling_update, as functions of plain data."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TypedDict

from .rollout_ledger import Departure


class RefusalError(Exception):
    """A failure whose message is complete."""


class Machine(TypedDict):
    """What lb_drain returns as `machine`."""

    state: str
    addresses: list[str]
    kapsule: bool
    held: bool
    drained: bool


ENDING_TASK = re.compile(r"(?:(?:local_)?action )?(?:ansible\.(?:builtin|legacy)\.)?meta (end_\w+)")


def endings(tasks: object) -> Iterator[str]:
    """Finds each meta task that would skip the rest of the role, such as end_host, in a file and in its blocks."""
    for task in tasks if isinstance(tasks, list) else []:
        for keyword, argument in task.items() if isinstance(task, dict) else []:
            if keyword in ("block", "rescue", "always"):
                yield from endings(argument)
            elif found := ENDING_TASK.match(f"{keyword} {argument}"):
                yield found[1]


def check_strategy(strategy: str, batch: Sequence[str]) -> None:
    """The role's steps rely on the hosts of a batch keeping pace."""
    if len(batch) > 1 and not strategy.endswith(("linear", "debug")):
        raise RefusalError(
            f"Under the strategy {strategy}, a host can outrun another's failure. Give this play strategy: linear."
        )


def check_address(host: str, address: object, inventory: Machine, live: Machine) -> None:
    """An ansible_host that the user has set is not the inventory's, and is not judged."""
    if address in inventory["addresses"] and address not in live["addresses"]:
        raise RefusalError(
            f"{host} no longer has the address {address}, which may be another machine's by now. "
            "The inventory is stale: run again with --flush-cache, or with a new snapshot."
        )


def check_pools(departures: Sequence[Departure]) -> None:
    """Refuses a batch whose hosts, all out together, would leave a pool with too few healthy servers."""
    by_backend: dict[str, list[Departure]] = {}
    for departure in departures:
        by_backend.setdefault(departure["backend_id"], []).append(departure)

    problems = []
    for leaving in by_backend.values():
        pool = max(leaving, key=lambda departure: departure["min_healthy"])
        staying = set(pool["healthy"]) - {departure["address"] for departure in leaving}
        if len(staying) < pool["min_healthy"]:
            hosts = ", ".join(sorted({departure["host"] for departure in leaving}))
            problems.append(
                f"Without {hosts}, the healthy servers of {pool['pool_name']} would fall to {len(staying)}, "
                f"and rolling_update_min_healthy is {pool['min_healthy']}."
            )

    if problems:
        advice = (
            "No host of this batch has left. Take fewer hosts at a time (serial, or a playbook's batch), "
            "put back or mend the other servers, or lower rolling_update_min_healthy."
        )
        raise RefusalError(" ".join([*problems, advice]))
