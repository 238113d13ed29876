"""Whether independent kernels run at the same time."""

from argparse import ArgumentParser

from runner import markdown
from runner.google_benchmark import GoogleBenchmarkTable, median
from runner.heddle import Program
from runner.process import BENCH

KERNELS = 8  # As in programs/overlap/overlap.h.
CASES = {
    "sycl_queue": "Out-of-order SYCL queue",
    "sycl_graph": "SYCL graph",
    "hip_graph": "HIP graph",
}


class Overlap(GoogleBenchmarkTable):
    """The time of eight kernels in a chain, over that of eight independent ones."""

    runs_on_gpu = True

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "--steps",
            type=int,
            choices=[1, 20_000, 1_000_000],
            default=1_000_000,
            help="the length of each kernel's loop (default: 1000000)",
        )

    def program(self) -> Program:
        sources = [BENCH / "programs/overlap" / n for n in ("sycl.cpp", "hip.hip")]
        return Program("overlap", ["-fsycl", *sources], "heddle++")

    def measure(self) -> None:
        steps = f"steps:{self.options.steps}"
        cases = self.run_cases(f"--benchmark_filter={steps}/")
        chained = {name: median(cases, f"{name}/chain:1") for name in CASES}
        gains = [chained[name] / median(cases, f"{name}/chain:0") for name in CASES]
        markdown.header("Device", "One kernel, ms", *CASES.values())
        markdown.row(
            "GPU" if self.options.gpu else "CPU",
            markdown.figure(1e3 * chained["hip_graph"] / KERNELS),
            *(f"{gain:.2f}" for gain in gains),
        )
