"""Starts programs, and says in one line what is missing."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
CXX = os.environ.get("CXX", "c++")
TIMEOUT_SECONDS = 900

Command = Sequence[str | Path]
Environment = Mapping[str, str]


class Failure(Exception):
    """An error for the user to read, which needs no traceback."""


def log(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(
    command: Command, environment: Environment | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a program with these variables added, and captures its output."""
    name = Path(command[0]).name
    try:
        done = subprocess.run(
            command,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{name} took over {TIMEOUT_SECONDS} seconds") from None
    if done.returncode != 0:
        status = done.returncode
        ending = f"status {status}" if status > 0 else f"signal {-status}"
        cause = done.stderr.strip()[:4000] or "it printed no error"
        raise Failure(f"{name} ended with {ending}: {cause}")
    return done


def run_in_parallel(commands: Sequence[Command]) -> None:
    """Runs the commands on all cores. After a failure, no more of them start."""
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(run, commands))


def require_program(name: str, remedy: str) -> None:
    if not shutil.which(name):
        raise Failure(f"{name} is not in PATH. {remedy}")


def require_compiler() -> None:
    require_program(CXX, "Run: apt-get install g++")


def require_library(header: str, library: str, package: str) -> None:
    """Checks that the host's compiler finds a library and its header."""
    require_compiler()
    probe = [CXX, "-shared", "-include", header, "-x", "c++", os.devnull]
    try:
        run([*probe, "-fPIC", f"-l{library}", "-o", os.devnull])
    except Failure:
        raise Failure(
            f"{header} or lib{library} is missing. Run: apt-get install {package}"
        ) from None
