"""What `heddle check` costs."""

from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import geometric_mean

from runner import markdown, suite
from runner.heddle import Program
from runner.process import Command, Failure
from runner.table import ProgramTable

# The most that each column's geometric mean may be.
LIMITS = {"Bounds alone": 3, "Full": 20, "Memory": 6}


class CheckCost(ProgramTable):
    """Kernels' time and memory under `heddle check`, over those of a plain run.

    The command fails if a result is wrong, if the checker reports a fault, or if a
    mean is over its limit."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        suite.add_selection(parser, ["tuned"])

    def programs(self) -> Sequence[Program]:
        sources = suite.find(self.options.names)
        if any(source.parent == suite.OVERHEADS for source in sources):
            raise Failure("check-cost takes kernels, not overheads")
        return [suite.program(source) for source in sources]

    def run(self, program: Program, launcher: Command) -> tuple[float, suite.Report]:
        scale = str(self.options.scale or 1)
        output = self.heddle.run([*launcher, self.heddle.path(program), scale])
        report = suite.parse(output)
        return sum(timing.ms for timing in report.timings.values()), report

    def print_row(self, program: Program) -> list[float]:
        check = (self.heddle.tool("heddle"), "check")
        plain_ms, plain = self.run(program, [])
        bounds_ms, _ = self.run(program, [*check, "--bounds-only"])
        full_ms, full = self.run(program, [*check, "--leaks"])
        # All that the checker adds to the process counts against the device's memory.
        memory = 1 + (full.peak_mib - plain.peak_mib) / plain.device_mib
        costs = [bounds_ms / plain_ms, full_ms / plain_ms, memory]
        markdown.row(f"`{program.name}`", *(f"{n:.1f}" for n in (plain_ms, *costs)))
        return costs

    def measure(self) -> None:
        markdown.header("Kernel", "Unchecked, ms", *LIMITS)
        rows = [self.print_row(program) for program in self.programs()]
        means = [geometric_mean(column) for column in zip(*rows, strict=True)]
        markdown.row("Geometric mean", "", *(f"**{mean:.1f}**" for mean in means))
        for (title, limit), mean in zip(LIMITS.items(), means, strict=True):
            if mean > limit:
                raise Failure(f'the mean of "{title}" is over its limit of {limit}')
