"""The Heddle under test, and the programs that it builds."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .process import BENCH, Command, Failure, log, run, run_in_parallel

HARNESS_INCLUDE = f"-I{BENCH / 'harness'}"


@dataclass(frozen=True)
class Program:
    name: str
    arguments: Command  # The driver's: sources, flags and libraries.
    driver: str = "hipcc"


class Heddle:
    def __init__(
        self, prefix: Path, gpu: bool, scratch: Path, built_earlier: Path | None
    ) -> None:
        self.prefix = prefix.resolve()
        self.scratch = scratch
        self.program_folder = (built_earlier or scratch / "heddle").resolve()
        self.environment = {
            "HEDDLE_DEVICES": "cuda" if gpu else "cpu",
            "HEDDLE_CACHE_DIR": str(scratch / "cache"),
        }
        if built_earlier:
            # The programs look for the libraries where they were when they were built.
            folders = [str(self.prefix / "lib"), os.environ.get("LD_LIBRARY_PATH")]
            self.environment["LD_LIBRARY_PATH"] = ":".join(filter(None, folders))

    def tool(self, name: str) -> Path:
        path = self.prefix / "bin" / name
        if not os.access(path, os.X_OK):
            raise Failure(
                f"{path} is missing. Build Heddle with scripts/test, "
                "or name an installation with --prefix DIR"
            )
        return path

    def build(self, programs: Sequence[Program], folder: Path) -> None:
        commands: list[Command] = [
            [self.tool(each.driver), *each.arguments, "-o", folder / each.name]
            for each in programs
        ]
        log("Building with Heddle")
        folder.mkdir(parents=True, exist_ok=True)
        run_in_parallel(commands)

    def path(self, program: Program) -> Path:
        path = self.program_folder / program.name
        if not path.exists():
            raise Failure(
                f"{path} is missing. Where clang is, run the same command "
                "with --build-to DIR in place of --run-from DIR"
            )
        return path

    def run(self, command: Command) -> str:
        """Runs a command on the chosen device, and returns its standard output."""
        return run(command, self.environment).stdout
