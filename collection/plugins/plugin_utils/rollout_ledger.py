"""What the hosts of one play tell each other about a rollout.

Each task runs in a process of its own, so the ledger is a directory. Facts would not do: a fact cache would carry
them into the next run, and reading every host's facts at each batch is quadratic.
"""

from __future__ import annotations

import json
import os
import pathlib
import urllib.parse
from collections.abc import Iterable
from typing import TypedDict


class Departure(TypedDict):
    """One address that a host is about to take out of one pool."""

    host: str
    address: str
    backend_id: str
    pool_name: str
    healthy: list[str]  # the pool's healthy addresses
    min_healthy: int


class Ledger:
    def __init__(self, directory: pathlib.Path) -> None:
        self._batch = directory / "batch.json"
        self._marks = directory / "marks"
        self._marks.mkdir(parents=True, exist_ok=True)

    def last_batch(self) -> set[str]:
        """The hosts of the last batch that began, with the hosts that the play had lost by then."""
        return set(json.loads(self._batch.read_bytes())) if self._batch.exists() else set()

    def begin_batch(self, hosts: Iterable[str]) -> None:
        self._write(self._batch, sorted(hosts))

    def mark(self, host: str, departures: Iterable[Departure] = ()) -> None:
        """Notes that a host is inside the role."""
        self._write(self._mark_of(host), list(departures))

    def unmark(self, host: str) -> None:
        self._mark_of(host).unlink(missing_ok=True)

    def marked_hosts(self) -> set[str]:
        return {urllib.parse.unquote(mark.stem) for mark in self._marks.iterdir()}

    def departures(self) -> list[Departure]:
        return [departure for mark in sorted(self._marks.iterdir()) for departure in json.loads(mark.read_bytes())]

    def _mark_of(self, host: str) -> pathlib.Path:
        return self._marks / f"{urllib.parse.quote(host, safe='')}.json"

    def _write(self, path: pathlib.Path, content: object) -> None:
        # Another host may be reading the file.
        draft = self._batch.with_name(f"draft-{os.getpid()}")
        draft.write_text(json.dumps(content), encoding="utf-8")
        draft.replace(path)
