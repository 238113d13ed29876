"""What `heddle trace` costs."""

from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import median

from runner import markdown
from runner.heddle import Program
from runner.process import BENCH, Command
from runner.table import ProgramTable, add_rounds

COMMANDS = Program("commands", ["-std=c++20", "-O2", BENCH / "programs/commands.hip"])


class TraceCost(ProgramTable):
    """The time of an empty launch and of a small copy, plainly and traced."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=5)

    def programs(self) -> Sequence[Program]:
        return [COMMANDS]

    def microseconds(self, launcher: Command) -> dict[str, float]:
        times: dict[str, list[float]] = {}
        for _ in range(self.options.rounds):
            output = self.heddle.run([*launcher, self.heddle.path(COMMANDS)])
            for name, wall, *_ in map(str.split, output.splitlines()):
                times.setdefault(name, []).append(float(wall))
        return {name: median(each) for name, each in times.items()}

    def measure(self) -> None:
        trace = self.heddle.scratch / "trace.json"
        plain = self.microseconds([])
        traced = self.microseconds([self.heddle.tool("heddle"), "trace", "-o", trace])
        markdown.header("Command", "Plain, µs", "Traced, µs")
        for name, time in plain.items():
            markdown.row(name.capitalize(), f"{time:.2f}", f"{traced[name]:.2f}")
