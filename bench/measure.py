#!/usr/bin/env python3
"""Measures one table of docs/reference/speed.md, and prints it as Markdown."""

import argparse
import sys
import tempfile
from pathlib import Path

from runner.heddle import Heddle
from runner.process import Failure, log
from runner.table import ProgramTable, Table
from tables.check_cost import CheckCost
from tables.compare import Compare
from tables.cores import Cores
from tables.fft_and_solver import FftAndSolver
from tables.growth import Growth
from tables.hipblas import Hipblas
from tables.hiprand import Hiprand
from tables.hiprtc import Hiprtc
from tables.hipsparse import Hipsparse
from tables.limits import Limits
from tables.long_kernels import LongKernels
from tables.overlap import Overlap
from tables.small_program import SmallProgram
from tables.sycl import Sycl
from tables.trace_cost import TraceCost
from tables.unified_runtime import UnifiedRuntime

TABLES: dict[str, type[Table]] = {
    "compare": Compare,
    "limits": Limits,
    "cores": Cores,
    "overlap": Overlap,
    "sycl": Sycl,
    "hipblas": Hipblas,
    "hipsparse": Hipsparse,
    "fft-and-solver": FftAndSolver,
    "hiprand": Hiprand,
    "unified-runtime": UnifiedRuntime,
    "check-cost": CheckCost,
    "trace-cost": TraceCost,
    "growth": Growth,
    "small-program": SmallProgram,
    "hiprtc": Hiprtc,
    "long-kernels": LongKernels,
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="table", required=True, metavar="TABLE")
    for name, table in TABLES.items():
        summary = (table.__doc__ or "").splitlines()[0]
        table.add_options(
            commands.add_parser(name, help=summary, description=table.__doc__)
        )
    return parser.parse_args()


def measure(options: argparse.Namespace, scratch: Path) -> None:
    heddle = Heddle(options.prefix, options.gpu, scratch, options.run_from)
    table = TABLES[options.table](heddle, options)
    if isinstance(table, ProgramTable) and options.build_to:
        heddle.build(table.programs(), options.build_to)
        return
    table.require_tools()
    if isinstance(table, ProgramTable) and not options.run_from:
        heddle.build(table.programs(), heddle.program_folder)
    table.measure()


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory(prefix="heddle-bench-") as scratch:
            measure(options, Path(scratch))
    except (Failure, OSError) as failure:
        log(f"measure.py: {failure}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
