"""How long hipRTC takes to compile a small source."""

from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import median

from runner import markdown
from runner.heddle import Program
from runner.process import BENCH
from runner.table import ProgramTable, add_rounds

PROGRAM = Program("hiprtc", [BENCH / "programs/hiprtc.cpp", "-lhiprtc"], "heddle++")


class Hiprtc(ProgramTable):
    """The time for hipRTC to compile a new and a repeated source, in a new process."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=9)

    def programs(self) -> Sequence[Program]:
        return [PROGRAM]

    def median_time(self, sources: Sequence[int]) -> str:
        path = self.heddle.path(PROGRAM)
        times = [float(self.heddle.run([path, str(source)])) for source in sources]
        return f"{1000 * median(times):.0f} ms"

    def measure(self) -> None:
        sources = range(1, self.options.rounds + 1)
        markdown.header("hipRTC compiles", "Time")
        markdown.row(
            "The first source, with an empty cache, which precompiles the headers",
            self.median_time([0]),
        )
        markdown.row("A new source", self.median_time(sources))
        markdown.row(
            "A source that another process compiled", self.median_time(sources)
        )
