"""What hipBLAS and hipBLASLt add to the library beneath them."""

from runner import markdown
from runner.google_benchmark import GoogleBenchmarkTable, median
from runner.heddle import Program
from runner.process import BENCH


class Hipblas(GoogleBenchmarkTable):
    """hipblasSgemm and hipblasLtMatmul beside the same product straight from OpenBLAS or cuBLAS."""

    runs_on_gpu = True

    def program(self) -> Program:
        return Program(
            "hipblas",
            [BENCH / "programs/hipblas.cpp", "-lhipblas", "-lhipblaslt", "-ldl"],
        )

    def measure(self) -> None:
        cases = self.run_cases()
        times = (
            1e3 * median(cases, f"sgemm/{way}")
            for way in ("hipblas", "hipblaslt", "native")
        )
        markdown.header("Device", "hipBLAS, ms", "hipBLASLt, ms", "Direct call, ms")
        markdown.row("GPU" if self.options.gpu else "CPU", *map(markdown.figure, times))
