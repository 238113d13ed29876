"""What the hardware can do."""

from runner import hardware, markdown
from runner.table import Table


class Limits(Table):
    """The CPU's memory bandwidth and rate of arithmetic, without Heddle."""

    def measure(self) -> None:
        rates = hardware.measure_rates(self.heddle.scratch)
        markdown.header("Limit", "Rate")
        markdown.row("Memory", f"{rates.gb_per_second:.0f} GB/s")
        markdown.row("Arithmetic on `float`", f"{rates.gflop_per_second:.0f} GFLOP/s")
