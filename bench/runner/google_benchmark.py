"""The base of the tables whose programs are written on Google Benchmark."""

import json
import statistics
from abc import abstractmethod
from collections.abc import Sequence

from .heddle import HARNESS_INCLUDE, Program
from .process import require_library
from .table import ProgramTable

FLAGS = ["-std=c++20", "-O2", HARNESS_INCLUDE]
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}

Case = dict[str, float]  # Its counters, and the "seconds" of one iteration.


class GoogleBenchmarkTable(ProgramTable):
    @abstractmethod
    def program(self) -> Program:
        """The program, less the flags that all such programs have."""

    def programs(self) -> Sequence[Program]:
        require_library("benchmark/benchmark.h", "benchmark", "libbenchmark-dev")
        own = self.program()
        return [Program(own.name, [*FLAGS, *own.arguments, "-lbenchmark"], own.driver)]

    def run_cases(self, *flags: str) -> list[tuple[str, Case]]:
        program = self.heddle.path(self.program())
        output = self.heddle.run([program, "--benchmark_format=json", *flags])
        cases = []
        for entry in json.loads(output)["benchmarks"]:
            if entry["run_type"] == "iteration":
                case = {k: v for k, v in entry.items() if isinstance(v, int | float)}
                case["seconds"] = entry["real_time"] * SECONDS[entry["time_unit"]]
                cases.append((entry["run_name"], case))
        return cases


def median(
    cases: Sequence[tuple[str, Case]], name: str, field: str = "seconds"
) -> float:
    """Over the runs of one case. Google Benchmark appends to its name after a slash."""
    return statistics.median(
        case[field] for full, case in cases if f"{full}/".startswith(f"{name}/")
    )
