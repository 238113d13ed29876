"""How kernels gain from many cores."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence

from runner import hardware, markdown, suite
from runner.heddle import Program
from runner.process import require_compiler
from runner.table import ProgramTable, add_rounds

COMPUTE_BOUND = ["mandelbrot", "nbody"]
MEMORY_BOUND = "triad"


class Cores(ProgramTable):
    """Two kernels on one core and on all, and the memory bandwidth of a third."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=3)
        parser.add_argument(
            "--scale",
            type=suite.scale,
            default=16,
            help="multiplies the work; triad gets half (default: 16)",
        )

    def programs(self) -> Sequence[Program]:
        return list(map(suite.program, suite.find([*COMPUTE_BOUND, MEMORY_BOUND])))

    def require_tools(self) -> None:
        require_compiler()

    def best(self, program: Program, scale: float, cores: set[int]) -> suite.Timing:
        command = (self.heddle.path(program), str(scale))
        allowed = os.sched_getaffinity(0)
        os.sched_setaffinity(0, cores)  # The program inherits it.
        try:
            outputs = [self.heddle.run(command) for _ in range(self.options.rounds)]
        finally:
            os.sched_setaffinity(0, allowed)
        timings = [suite.parse(output).timings[program.name] for output in outputs]
        return min(timings, key=lambda timing: timing.ms)

    def measure(self) -> None:
        cores, scale = os.sched_getaffinity(0), self.options.scale
        *compute_bound, triad = self.programs()
        markdown.header("Kernel", "One core, ms", f"{len(cores)} cores, ms", "Gain")
        for program in compute_bound:
            one = self.best(program, scale, {min(cores)}).ms
            many = self.best(program, scale, cores).ms
            times = map(markdown.figure, (one, many))
            markdown.row(f"`{program.name}`", *times, f"{one / many:.1f}")

        timing = self.best(triad, scale / 2, cores)
        limit = hardware.measure_rates(self.heddle.scratch).gb_per_second
        print(
            f"\n`triad` moves {timing.bytes_moved / timing.ms / 1e6:.0f} GB/s, "
            f"and the best loop in plain C++ moves {limit:.0f} GB/s."
        )
