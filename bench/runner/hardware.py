"""The limits of this machine's CPU, as programs/limits.cpp measures them."""

from dataclasses import dataclass
from pathlib import Path

from .process import BENCH, CXX, require_compiler, run
from .suite import Timing


@dataclass(frozen=True)
class Rates:
    gb_per_second: float  # Of the fastest loop over memory.
    gflop_per_second: float

    def least_ms(self, timing: Timing) -> float:
        """The time that a benchmark's bytes or flops need, or 0 if it states none."""
        memory = timing.bytes_moved / self.gb_per_second
        arithmetic = timing.flops / self.gflop_per_second
        return timing.limit_ms or max(memory, arithmetic) / 1e6


def measure_rates(scratch: Path) -> Rates:
    require_compiler()
    program = scratch / "limits"
    flags = ["-std=c++20", "-O2", "-march=native", "-ffp-contract=fast", "-pthread"]
    run([CXX, *flags, BENCH / "programs/limits.cpp", "-o", program])
    lines = [line.split() for line in run([program]).stdout.splitlines()]

    def best(wanted: str) -> float:
        return max(float(rate) for _, rate, unit in lines if unit == wanted)

    return Rates(best("GB/s"), best("GFLOP/s"))
