"""Whether the kernel compiler's time grows no faster than the kernel."""

from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from runner import markdown
from runner.process import Failure, log, run
from runner.table import Table, add_rounds, positive

from .long_kernel_sources import KINDS, source

MOST_GROWTH = 15
TARGETS = {
    "vector": ("Vector mode", ["--block=256"]),
    "scalar": ("Scalar mode", ["--block=256", "--scalar"]),
    "ptx": ("PTX", ["--sm=90"]),
}

Times = dict[str, float]  # Milliseconds, by pass.


def worst_passes(short: Times, long: Times) -> str:
    """Names the passes that are furthest over the limit."""
    excess = {
        name: time - MOST_GROWTH * short.get(name, 0)
        for name, time in long.items()
        if name != "total"
    }
    worst = sorted(excess, key=lambda name: -excess[name])[:3]
    return ", ".join(
        f"{name} {long[name]:.0f}"
        for name in worst
        if excess[name] > 0.03 * long["total"]
    )


class LongKernels(Table):
    """How the time to compile a kernel grows with ten times its length.

    A time is the processor time that `heddle-kernelc compile --time-passes` reports.
    Each kind's times go to standard error. The command fails if one grows over 15
    times."""

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_rounds(parser, cpu=3)
        add = parser.add_argument
        add("--kinds", nargs="+", choices=KINDS, default=list(KINDS), metavar="KIND")
        add("--targets", nargs="+", choices=TARGETS, default=list(TARGETS))
        add(
            "--length",
            type=positive,
            default=100,
            help="the shorter kernels' statements (default: 100)",
        )

    def build(self, length: int) -> Path:
        text = self.heddle.scratch / f"{length}.hip"
        text.write_text(source(list(dict.fromkeys(self.options.kinds)), length))
        container = text.with_suffix(".co")
        run([self.heddle.tool("hipcc"), "-O2", "-w", "--genco", text, "-o", container])
        return container

    def fastest(self, container: Path, kind: str, flags: list[str]) -> Times:
        compiler = (self.heddle.tool("heddle-kernelc"), "compile", "--time-passes")
        runs = []
        for _ in range(self.options.rounds):
            done = run([*compiler, f"--kernel={kind}", *flags, container])
            lines = map(str.split, done.stderr.splitlines())
            runs.append({name: float(time) for time, _, name in lines})
        return min(runs, key=lambda times: times["total"])

    def measure_target(self, target: str, containers: list[Path]) -> list[str]:
        """Returns the cells of the target's row."""
        title, flags = TARGETS[target]
        growth, longest_ms = {}, 0.0
        for kind in self.options.kinds:
            short, long = (self.fastest(each, kind, flags) for each in containers)
            growth[kind] = long["total"] / short["total"]
            longest_ms = max(longest_ms, long["total"])
            times = f"{short['total']:6.0f} ms{long['total']:8.0f} ms"
            line = f"{target:<8}{kind:<20}{times}{growth[kind]:7.1f} times"
            if growth[kind] > MOST_GROWTH:
                self.too_slow.append(f"{kind} ({target})")
                line += f"   {worst_passes(short, long)}"
            log(line)
        worst = max(growth, key=lambda kind: growth[kind])
        return [
            title,
            f"{median(growth.values()):.1f} times",
            f"{growth[worst]:.1f} times, for `{worst}`",
            f"{longest_ms / 1000:.1f} s",
        ]

    def measure(self) -> None:
        self.too_slow: list[str] = []
        containers = [self.build(factor * self.options.length) for factor in (1, 10)]
        rows = [self.measure_target(each, containers) for each in self.options.targets]
        markdown.header("Target", "Median growth", "Largest growth", "Longest time")
        for cells in rows:
            markdown.row(*cells)
        if self.too_slow:
            raise Failure(f"these grow too fast: {', '.join(self.too_slow)}")
