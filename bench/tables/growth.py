"""Whether the runtime's time and memory grow no faster than the job."""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import dataclass

from runner import markdown
from runner.heddle import HARNESS_INCLUDE, Program
from runner.process import BENCH, Failure
from runner.table import ProgramTable, add_rounds

MOST_GROWTH = 15
KERNELS = 100


@dataclass(frozen=True)
class Job:
    title: str
    name: str  # In programs/growth.hip.
    count: int  # The smaller of the two.
    most_mib: float = float("inf")
    fills_cache: bool = False  # Then only its first run measures what the title says.


JOBS = [
    Job("Launches", "launches", 100_000, most_mib=64),
    Job("Streams", "streams", 10_000),
    Job("Allocations", "allocations", 100_000),
    Job("Graph nodes", "nodes", 10_000),
    Job("Kernels of one file, compiled", "kernels", KERNELS, fills_cache=True),
    Job("The same, from the cache", "kernels", KERNELS),
]


def program(factor: int) -> Program:
    flags = ["-std=c++20", "-O1", HARNESS_INCLUDE, f"-DKERNELS={factor * KERNELS}"]
    return Program(f"growth{factor}", [*flags, BENCH / "programs/growth.hip"])


class Growth(ProgramTable):
    """How time and memory grow with ten times the launches, streams and so on.

    The command fails if a time grows over 15 times, or if a million launches take
    over 64 MiB."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=5)

    def programs(self) -> Sequence[Program]:
        return [program(1), program(10)]

    def fastest(self, job: Job, factor: int) -> tuple[float, float]:
        """The seconds of the fastest run, and the MiB that the process grew by."""
        command = (self.heddle.path(program(factor)), job.name, str(factor * job.count))
        rounds = 1 if job.fills_cache else self.options.rounds
        runs = [self.heddle.run(command).split() for _ in range(rounds)]
        return min((float(seconds), float(mib)) for seconds, mib in runs)

    def measure(self) -> None:
        markdown.header("Work", "From", "To", "Time grows", "Memory at the larger size")
        over = []
        for job in JOBS:
            (small, _), (large, mib) = self.fastest(job, 1), self.fastest(job, 10)
            markdown.row(
                job.title,
                f"{job.count:,}",
                f"{10 * job.count:,}",
                f"{large / small:.1f} times",
                f"{mib:.{1 if mib < 10 else 0}f} MiB",
            )
            if large > MOST_GROWTH * small or mib > job.most_mib:
                over.append(job.title)
        if over:
            raise Failure(f"these grow too fast: {'; '.join(over)}")
