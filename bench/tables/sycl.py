"""What SYCL costs beside HIP."""

from argparse import ArgumentParser

from runner import markdown
from runner.google_benchmark import GoogleBenchmarkTable, median
from runner.heddle import Program
from runner.process import BENCH
from runner.table import add_rounds

KERNELS = {
    "triad": "Triad",
    "dot": "Dot product",
    "stencil": "Stencil",
    "product": "Matrix product",
}


class Sycl(GoogleBenchmarkTable):
    """Four kernels and 1,000 submissions in SYCL and in HIP, in microseconds."""

    runs_on_gpu = True

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=15, gpu=1)

    def program(self) -> Program:
        sources = [BENCH / "programs/sycl" / name for name in ("sycl.cpp", "hip.hip")]
        return Program("sycl", ["-fsycl", *sources], "heddle++")

    def measure(self) -> None:
        rounds = self.options.rounds or (1 if self.options.gpu else 15)
        cases = self.run_cases(
            f"--benchmark_repetitions={rounds}",
            "--benchmark_enable_random_interleaving=true",
        )

        def cell(name: str) -> str:
            return markdown.figure(1e6 * median(cases, name))

        markdown.header("Benchmark", "SYCL with USM", "SYCL with buffers", "HIP")
        for kernel, title in KERNELS.items():
            forms = ("usm", "buffers", "hip")
            markdown.row(title, *(cell(f"{form}/{kernel}") for form in forms))
        markdown.row(
            "1,000 submissions", cell("in_order_launches"), "", cell("hip/launches")
        )
