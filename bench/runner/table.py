"""What a table implements, and the options that tables have in common."""

import ctypes
from abc import ABC, abstractmethod
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from .heddle import Heddle, Program
from .process import BENCH, Failure


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def add_rounds(parser: ArgumentParser, cpu: int, gpu: int | None = None) -> None:
    """Where the GPU has its own default, `options.rounds` is None unless given."""
    default = f"{cpu}, or {gpu} with --gpu" if gpu else cpu
    parser.add_argument(
        "--rounds",
        type=positive,
        default=None if gpu else cpu,
        help=f"how often to repeat each measurement (default: {default})",
    )


def require_gpu() -> None:
    try:
        has_gpu = ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        has_gpu = False
    if not has_gpu:
        raise Failure(
            "NVIDIA's driver is missing or finds no GPU. "
            "To build for another machine, add --build-to DIR"
        )


class Table(ABC):
    """A subcommand of measure.py. Its docstring is its help."""

    runs_on_gpu = False

    def __init__(self, heddle: Heddle, options: Namespace) -> None:
        self.heddle = heddle
        self.options = options

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        parser.set_defaults(gpu=False, run_from=None)
        parser.add_argument(
            "--prefix",
            type=Path,
            default=BENCH.parent / "build",
            metavar="DIR",
            help="a build or an installation of Heddle (default: build)",
        )
        if cls.runs_on_gpu:
            parser.add_argument("--gpu", action="store_true", help="on an NVIDIA GPU")

    def require_tools(self) -> None:
        """Fails, before anything is built, if this machine lacks something."""
        if self.options.gpu:
            require_gpu()

    @abstractmethod
    def measure(self) -> None:
        """Prints the table. Raises Failure for a wrong result or a missed limit."""


class ProgramTable(Table):
    """A table that runs programs, which may be built on another machine."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        where = parser.add_mutually_exclusive_group()
        for flag, text in (
            ("--build-to", "only build Heddle's programs, in DIR"),
            ("--run-from", "run the programs that --build-to left in DIR"),
        ):
            where.add_argument(flag, type=Path, metavar="DIR", help=text)

    @abstractmethod
    def programs(self) -> Sequence[Program]:
        """What Heddle must build before `measure` runs."""
