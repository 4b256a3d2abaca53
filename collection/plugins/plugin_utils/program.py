"""Runs the program that comes inside the collection. It is scw-inventory or scw-day2, by the name that it is given."""

from __future__ import annotations

import functools
import json
import os
import pathlib
import platform
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

ROOT = pathlib.Path(__file__).parents[2]

# Go's name for a processor, where the system has another.
ARCHITECTURES = {
    "aarch64": "arm64",
    "armv6l": "arm",
    "armv7l": "arm",
    "i686": "386",
    "loongarch64": "loong64",
    "x86_64": "amd64",
}

# Under Rosetta, Python and the program may be built for different processors.
ROSETTA = {"darwin-amd64": "darwin-arm64", "darwin-arm64": "darwin-amd64"}


class ProgramError(Exception):
    """A failure whose message is complete, and holds no secret."""


@functools.cache
def build() -> dict[str, Any]:
    """What scw-day2 recorded as it wrote this copy: its version, its platforms and the config's credential keys."""
    recorded: dict[str, Any] = json.loads((ROOT / "meta" / "build.json").read_bytes())
    return recorded


def run(
    name: str,
    arguments: Sequence[str],
    stdin: object = None,
    environment: Mapping[str, str] | None = None,
    capture: bool = True,
) -> subprocess.CompletedProcess[str]:
    """Secrets belong in stdin, which is a pipe: neither on disk nor in the process list."""
    path = _program_path()
    try:
        return subprocess.run(
            [name, *arguments],
            executable=path,
            input=json.dumps(stdin, default=str),
            capture_output=capture,
            encoding="utf-8",
            env={**os.environ, **(environment or {})},
            check=False,
        )
    except OSError as error:
        raise ProgramError(f"{path} cannot run on {_this_platform()} ({error.strerror}); {_reinstall()}") from None


def run_day2(arguments: Mapping[str, object], environment: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Runs a module or a lookup. A failure is a result too."""
    request = dict(arguments, _ansible_collection_version=build()["version"])
    try:
        done = run("scw-day2", ["/dev/stdin"], request, environment)
    except ProgramError as error:
        return {"failed": True, "msg": str(error)}

    if not done.stdout:
        return {"failed": True, "msg": done.stderr.strip() or f"scw-day2 ended with status {done.returncode}"}
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def check_version(name: str) -> None:
    found = run(name, ["--version"]).stdout.strip()
    version = build()["version"]
    if found != f"{name} {version}":
        raise ProgramError(
            f"this copy of scw.day2 needs {name} version {version}, but {_program_path()} says {found!r}; "
            + _reinstall()
        )


def _program_path() -> pathlib.Path:
    controller = _this_platform()
    platforms = build()["platforms"]
    for candidate in (controller, ROSETTA.get(controller)):
        if candidate in platforms:
            return ROOT / "plugins" / "plugin_utils" / f"scw-day2-{candidate}"

    collections_dir = shlex.quote(str(ROOT.parents[2]))
    raise ProgramError(
        f"this copy of scw.day2 has no program for this controller's platform, {controller}, only for "
        f"{', '.join(platforms)}. A release's tarball serves Linux and macOS, on amd64 and arm64. To build for "
        f"{controller}, run this here, in a clone of the source: go run ./cmd/scw-day2 --install {collections_dir}"
    )


def _this_platform() -> str:
    machine = platform.machine().lower()
    return f"{platform.system().lower()}-{ARCHITECTURES.get(machine, machine)}"


def _reinstall() -> str:
    tarball = f"scw-day2-{build()['collection_version']}.tar.gz"
    return f"install the collection again: ansible-galaxy collection install --force {tarball}"
