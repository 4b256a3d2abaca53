"""Runs the two programs that come inside the collection."""

from __future__ import annotations

import json
import os
import pathlib
import platform
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

ROOT = pathlib.Path(__file__).parents[2]

# The names that Go, and so a release, gives to the processors.
ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


class ProgramError(Exception):
    """A failure whose message is complete, and holds no secret."""


def build() -> dict[str, Any]:
    """What scw-day2 recorded as it wrote this copy: its version, its platform and the config's credential keys."""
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
    path = ROOT / "bin" / name
    try:
        return subprocess.run(
            [path, *arguments],
            input=json.dumps(stdin, default=str),
            capture_output=capture,
            encoding="utf-8",
            env={**os.environ, **(environment or {})},
            check=False,
        )
    except OSError as error:
        raise ProgramError(_why_it_cannot_run(path, error)) from None


def run_day2(arguments: Mapping[str, object], environment: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Runs a module or the lookup. A failure is a result too."""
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
            f"this copy of scw.day2 needs {name} version {version}, but {ROOT / 'bin' / name} says {found!r}; "
            + _advice()
        )


def _why_it_cannot_run(path: pathlib.Path, error: OSError) -> str:
    if not path.exists():
        return (
            f"this copy of scw.day2 was installed without {path.name}; put scw-inventory and scw-day2 of one version "
            f"side by side and run scw-day2 --install again, or {_advice()}"
        )

    built_for = build()["platform"]
    if built_for != _this_platform():
        return (
            f"this copy of scw.day2 is for the platform {built_for}, and this controller is {_this_platform()}; "
            + _advice()
        )
    return f"{path} cannot run on this platform, {_this_platform()} ({error.strerror}); {_advice()}"


def _this_platform() -> str:
    machine = platform.machine().lower()
    return f"{platform.system().lower()}-{ARCHITECTURES.get(machine, machine)}"


def _advice() -> str:
    tarball = f"scw-day2-{build()['collection_version']}-{_this_platform()}.tar.gz"
    return f"install the release's tarball: ansible-galaxy collection install --force {tarball}"
