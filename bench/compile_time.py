#!/usr/bin/env python3
"""Shows how the time to compile a kernel grows with its length, and fails if ten times the length takes over 15 times
as long. A time is the processor time that `heddle-kernelc compile --time-passes` reports, and the least of its runs."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from long_kernels import KINDS, source

LIMIT = 15
TARGETS = {
    "vector": ["--block=256"],
    "scalar": ["--block=256", "--scalar"],
    "ptx": ["--sm=90"],
}

Times = dict[str, float]  # Milliseconds, by pass.


def build(prefix: Path, kinds: list[str], length: int, folder: Path) -> Path:
    text = folder / f"{length}.hip"
    text.write_text(source(kinds, length))
    container = text.with_suffix(".co")
    subprocess.run(
        [prefix / "bin/hipcc", "-O2", "-w", "--genco", text, "-o", container],
        check=True,
    )
    return container


def time_passes(prefix: Path, container: Path, kind: str, target: str) -> Times:
    command = [
        str(prefix / "bin/heddle-kernelc"),
        "compile",
        "--time-passes",
        f"--kernel={kind}",
        *TARGETS[target],
    ]
    result = subprocess.run(
        [*command, container],
        check=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    return {
        name: float(time)
        for time, _, name in map(str.split, result.stderr.decode().splitlines())
    }


def worst_passes(short: Times, long: Times) -> str:
    """Names the passes that are furthest over the limit."""
    excess = {
        name: time - LIMIT * short.get(name, 0)
        for name, time in long.items()
        if name != "total"
    }
    worst = sorted(excess, key=lambda name: -excess[name])[:3]
    return ", ".join(
        f"{name} {long[name]:.0f}"
        for name in worst
        if excess[name] > 0.03 * long["total"]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument(
        "--kinds", nargs="+", choices=KINDS, default=list(KINDS), metavar="KIND"
    )
    parser.add_argument("--targets", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument(
        "--lengths",
        nargs="+",
        type=int,
        default=[30, 100],
        help="the shorter kernels' statements",
    )
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()

    status = 0
    with tempfile.TemporaryDirectory() as folder:
        for length in options.lengths:
            pair = [
                build(options.prefix, options.kinds, each, Path(folder))
                for each in (length, 10 * length)
            ]
            for target in options.targets:
                print(f"{target:<18}{length:>9}{10 * length:>11}  statements")
                for kind in options.kinds:
                    short, long = (
                        min(
                            (
                                time_passes(options.prefix, container, kind, target)
                                for _ in range(options.runs)
                            ),
                            key=lambda times: times["total"],
                        )
                        for container in pair
                    )
                    ratio = long["total"] / short["total"]
                    line = f"  {kind:<16}{short['total']:6.0f} ms{long['total']:8.0f} ms{ratio:7.1f} times"
                    if ratio > LIMIT:
                        status = 1
                        line += f"   {worst_passes(short, long)}"
                    print(line, flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
