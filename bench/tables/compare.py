"""Heddle beside its peers, on the kernels and the overheads."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from runner import hardware, markdown, peers, suite
from runner.heddle import Heddle, Program
from runner.peers import Runtime
from runner.process import Failure
from runner.rounds import run_rounds
from runner.table import ProgramTable, add_rounds

HEDDLE = "Heddle"


@dataclass(frozen=True)
class Row:
    name: str
    group: str  # The name of the source's folder.
    ratio: float | None  # The best peer's time over Heddle's.
    failed: bool  # On Heddle, or on every peer.


def print_chart(rows: Sequence[Row]) -> None:
    bars = sorted(((row.ratio, row.name) for row in rows if row.ratio), reverse=True)
    if not bars:
        return
    names = ", ".join(f'"{name}"' for _, name in bars)
    print(f"""
```mermaid
---
config:
  xyChart:
    height: {50 + 30 * len(bars)}
---
xychart-beta horizontal
  title "The best peer's time over Heddle's"
  x-axis [{names}]
  y-axis "Ratio" 0 --> {int(bars[0][0]) + 1}
  bar [{", ".join(f"{ratio:.2f}" for ratio, _ in bars)}]
  line [{", ".join("1" for _ in bars)}]
```""")


class Compare(ProgramTable):
    """Heddle beside PoCL and Intel's OpenCL runtime, or beside nvcc.

    Times are in milliseconds. A ratio is the best peer's time over Heddle's. The
    scale is 1 by default, or 16 with --gpu. The command fails if Heddle, or every
    peer, fails on a benchmark."""

    runs_on_gpu = True

    @classmethod
    def add_options(cls, parser: ArgumentParser) -> None:
        super().add_options(parser)
        suite.add_selection(parser, ["kernels", "overheads"])
        add_rounds(parser, cpu=3, gpu=2)
        parser.add_argument(
            "--peers",
            metavar="NAME,...",
            help="pocl, intel, nvcc or none (default: all that suit the device)",
        )
        for flag, text in (
            ("--peer-defaults", "do not try the CPU peers' other settings"),
            ("--limits", "add the least time that the CPU's limits allow"),
            ("--chart", "also print the kernels' ratios as a Mermaid chart"),
        ):
            parser.add_argument(flag, action="store_true", help=text)
        parser.add_argument(
            "--min-mean",
            type=float,
            metavar="RATIO",
            help="fail if the geometric mean of the kernels' ratios is less",
        )

    def __init__(self, heddle: Heddle, options: Namespace) -> None:
        super().__init__(heddle, options)
        self.sources = suite.find(options.names)
        self.scale = options.scale or (16 if options.gpu else 1)
        self.rounds = options.rounds or (2 if options.gpu else 3)
        self.runtimes: list[Runtime] = []
        self.rates: hardware.Rates | None = None

        suitable = peers.GPU_PEERS if options.gpu else list(peers.CPU_PEERS)
        asked = options.peers.split(",") if options.peers else suitable
        self.peers = [name for name in suitable if name in asked]
        if asked != ["none"] and set(asked) != set(self.peers):
            raise Failure(f"--peers takes {', '.join(suitable)} or none on this device")
        if options.limits and options.gpu:
            raise Failure("--limits is only for the CPU")

    def programs(self) -> Sequence[Program]:
        return [suite.program(source) for source in self.sources]

    def require_tools(self) -> None:
        super().require_tools()
        peers.require(self.peers)

    def measure(self) -> None:
        self.prepare_runtimes()
        overheads = [each for each in self.sources if each.parent == suite.OVERHEADS]
        kernels = [each for each in self.sources if each not in overheads]
        kernel_rows = self.print_table("Kernel", kernels)
        mean = self.print_means(kernel_rows)
        if self.options.chart:
            print_chart(kernel_rows)
        if kernels and overheads:
            print()
        rows = kernel_rows + self.print_table("Benchmark", overheads)

        if failed := [row.name for row in rows if row.failed]:
            raise Failure(f"these failed: {', '.join(failed)}")
        if least := self.options.min_mean:
            if mean is None:
                raise Failure("--min-mean needs a kernel and a peer")
            if mean < least:
                raise Failure(f"the kernels' mean, {mean:.3f}, is under {least}")

    def prepare_runtimes(self) -> None:
        heddle = self.heddle
        for program in self.programs():
            heddle.path(program)  # Fails now, rather than after the peers are built.
        tune = not self.options.peer_defaults
        self.runtimes = [
            *peers.build(self.peers, self.sources, heddle.scratch / "peers", tune),
            Runtime(HEDDLE, heddle.program_folder, [heddle.environment]),
        ]
        if self.options.limits:
            self.rates = hardware.measure_rates(heddle.scratch)

    def time_columns(self) -> list[str]:
        limit = ["Limit"] if self.rates else []
        return limit + [runtime.title for runtime in self.runtimes]

    def print_table(self, title: str, sources: Sequence[Path]) -> list[Row]:
        if sources:
            ratio = ["Ratio"] if self.peers else []
            markdown.header(title, *self.time_columns(), *ratio)
        rows = []
        for source in sources:
            outcome = run_rounds(source.stem, self.runtimes, self.scale, self.rounds)
            for name, best in (outcome.best or {source.stem: {}}).items():
                rows.append(self.print_row(name, source, best, outcome.failed))
        return rows

    def print_row(
        self, name: str, source: Path, best: dict[str, suite.Timing], failed: set[str]
    ) -> Row:
        cells = {title: markdown.figure(timing.ms) for title, timing in best.items()}
        cells |= dict.fromkeys(failed, "failed")
        own = best.get(HEDDLE)
        if self.rates and own and (least := self.rates.least_ms(own)):
            cells["Limit"] = markdown.figure(least)
        others = [timing.ms for title, timing in best.items() if title != HEDDLE]
        ratio = min(others) / own.ms if own and others else None

        times = [cells.get(column, "") for column in self.time_columns()]
        last = [f"{ratio:.2f}" if ratio else ""] if self.peers else []
        markdown.row(f"`{name}`", *times, *last)
        no_peer_ran = bool(self.peers) and len(failed - {HEDDLE}) == len(self.peers)
        return Row(name, source.parent.name, ratio, own is None or no_peer_ran)

    def print_means(self, rows: Sequence[Row]) -> float | None:
        """Returns the mean of all. There is none if a kernel has no ratio."""
        ratios = {row: row.ratio for row in rows if row.ratio}
        if not rows or len(ratios) != len(rows):
            return None

        def print_mean(label: str, members: Sequence[Row]) -> float:
            mean = geometric_mean(ratios[row] for row in members)
            title = f"Geometric mean of {label.format(len(members))}"
            markdown.row(title, *("" for _ in self.time_columns()), f"**{mean:.2f}**")
            return mean

        for group in ("tuned", "untuned"):
            members = [row for row in rows if row.group == group]
            if 0 < len(members) < len(rows):
                print_mean(f"the {{}} {group}", members)
        # OpenCL 1.2 has no warp functions, so its side of warp_* has another algorithm.
        alike = [row for row in rows if not row.name.startswith("warp_")]
        if not self.options.gpu and 0 < len(alike) < len(rows):
            print_mean("the {} other than `warp_*`", alike)
        return print_mean("all {}", rows)
