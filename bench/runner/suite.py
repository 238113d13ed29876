"""The benchmarks that are written on harness/bench.h: finds them and reads their output."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .heddle import HARNESS_INCLUDE, Program
from .process import BENCH, Failure

# With C++20, nvcc 13.0 crashes on particle_push.hip.
FLAGS = ["-std=c++17", "-O3", HARNESS_INCLUDE]
OVERHEADS = BENCH / "overheads"
KERNELS = BENCH / "kernels"


@dataclass(frozen=True)
class Timing:
    """The arguments of one call of the harness's `report`."""

    ms: float
    bytes_moved: float
    flops: float
    limit_ms: float


@dataclass(frozen=True)
class Report:
    """What one process printed."""

    timings: dict[str, Timing]
    device_mib: float
    peak_mib: float


def parse(output: str) -> Report:
    timings = {}
    for line in output.splitlines():
        match line.split():
            case ["result", name, *numbers]:
                timings[name] = Timing(*map(float, numbers))
            case ["memory", device, peak]:
                return Report(timings, float(device), float(peak))
    raise Failure("the benchmark ended before it had reported")


def find(names: Sequence[str]) -> list[Path]:
    """The sources for some names of benchmarks or groups, or paths of .hip files."""
    known = [*sorted(KERNELS.glob("*/*.hip")), *sorted(OVERHEADS.glob("*.hip"))]
    choices: dict[str, list[Path]] = {}
    for source in known:
        for group in source.relative_to(BENCH).parent.parts:
            choices.setdefault(group, []).append(source)
    choices |= {source.stem: [source] for source in known}

    found: dict[str, Path] = {}
    for name in names:
        is_file = name.endswith(".hip") and Path(name).is_file()
        if not is_file and name not in choices:
            raise Failure(f"{name} is not a .hip file or one of {', '.join(choices)}")
        for source in [Path(name).resolve()] if is_file else choices[name]:
            if found.setdefault(source.stem, source) != source:
                raise Failure(f"two benchmarks are named {source.stem}")
    return list(found.values())


def program(source: Path) -> Program:
    return Program(source.stem, [*FLAGS, source])


def scale(text: str) -> float:
    if not 0 < float(text) <= 64:
        raise ArgumentTypeError("must be above 0 and at most 64")
    return float(text)


def add_selection(parser: ArgumentParser, default: Sequence[str]) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        default=default,
        metavar="NAME",
        help="a benchmark, a group (kernels, tuned, untuned, overheads), or the path "
        f"of a .hip file (default: {' '.join(default)})",
    )
    parser.add_argument("--scale", type=scale, help="multiplies the work")
