"""What the smallest programs cost to build and to run."""

import time
from argparse import ArgumentParser
from pathlib import Path

from runner import markdown
from runner.process import BENCH, Command, require_program, run
from runner.table import Table, add_rounds

SOURCES = BENCH / "programs/small"


class SmallProgram(Table):
    """The time to build a tiny HIP and SYCL program, and the HIP program's memory."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=3)

    def require_tools(self) -> None:
        require_program("time", "Run: apt-get install time")

    def least_time(self, driver: str, arguments: Command) -> str:
        times = []
        for _ in range(self.options.rounds):
            start = time.monotonic()
            run([self.heddle.tool(driver), *arguments])
            times.append(time.monotonic() - start)
        return f"{min(times):.1f} s"

    def peak_memory(self, program: Path) -> str:
        result = self.heddle.scratch / "peak"
        self.heddle.run([program])  # Fills the kernel cache.
        # The peak of a child of this process would include Python's own memory.
        self.heddle.run(["time", "--format=%M", "--output", result, program])
        return f"{int(result.read_text()) / 1024:.1f} MiB"

    def measure(self) -> None:
        program = self.heddle.scratch / "small"
        hip = self.least_time("hipcc", [SOURCES / "hip.hip", "-o", program])
        markdown.header("Measure", "Result")
        markdown.row("`hipcc`, compiling and linking a file with one small kernel", hip)
        markdown.row(
            "That program's peak resident memory, with a filled cache",
            self.peak_memory(program),
        )
        sycl: Command = ["-fsycl", "-O2", SOURCES / "sycl.cpp", "-o", program]
        markdown.row(
            "`heddle++ -fsycl -O2`, compiling and linking the same in SYCL",
            self.least_time("heddle++", sycl),
        )
