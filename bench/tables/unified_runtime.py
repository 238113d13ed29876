"""What Unified Runtime's image copies and events cost."""

from argparse import ArgumentParser

from runner import markdown
from runner.google_benchmark import GoogleBenchmarkTable, median
from runner.heddle import Program
from runner.process import BENCH
from runner.table import add_rounds


class UnifiedRuntime(GoogleBenchmarkTable):
    """A large image copy beside memcpy, and the time and memory of events."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=3)

    def program(self) -> Program:
        source = BENCH / "programs/unified_runtime.cpp"
        return Program("unified_runtime", [source, "-lheddle_ur"])

    def measure(self) -> None:
        # Each round is a new process, since a process's peak memory never falls.
        cases = [case for _ in range(self.options.rounds) for case in self.run_cases()]

        def rate(name: str) -> str:
            return f"{median(cases, name, 'bytes_per_second') / 2**30:.1f} GiB/s"

        staging = median(cases, "image_copy", "staging_MiB")
        event = 1e6 * median(cases, "million_events")
        added = median(cases, "million_events", "added_MiB")
        markdown.header("Measure", "Result")
        markdown.row("Copying an image of 256 MiB", rate("image_copy"))
        markdown.row(
            "`memcpy` of 256 MiB, with a thread for each core",
            rate("memcpy_on_all_cores"),
        )
        markdown.row("Peak memory that the copy adds", f"{staging:.1f} MiB")
        markdown.row("Making and releasing an event", f"{event:.2f} µs")
        markdown.row("Memory that a million such events add", f"{round(added)} MiB")
