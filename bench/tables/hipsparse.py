"""hipSPARSE's product of a matrix and a vector, beside another library's."""

from collections.abc import Sequence

from runner import markdown
from runner.google_benchmark import GoogleBenchmarkTable, median
from runner.heddle import Program
from runner.process import BENCH, require_library


class Hipsparse(GoogleBenchmarkTable):
    """hipsparseSpMV beside Eigen with OpenMP, or beside cusparseSpMV."""

    runs_on_gpu = True

    def program(self) -> Program:
        source = BENCH / "programs/hipsparse.cpp"
        libraries = ["-Wl,--no-as-needed", "-lhipsparse", "-ldl"]
        return Program("hipsparse", [source, "-fopenmp", *libraries])

    def programs(self) -> Sequence[Program]:
        require_library("eigen3/Eigen/Core", "m", "libeigen3-dev")
        return super().programs()

    def measure(self) -> None:
        cases = self.run_cases()
        times = (1e3 * median(cases, f"spmv/{way}") for way in ("hipsparse", "native"))
        markdown.header("Device", "hipSPARSE, ms", "Eigen or cuSPARSE, ms")
        markdown.row("GPU" if self.options.gpu else "CPU", *map(markdown.figure, times))
