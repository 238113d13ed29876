"""How hipRAND's own kernels compare with other libraries."""

from collections.abc import Sequence

from runner import markdown
from runner.google_benchmark import GoogleBenchmarkTable, median
from runner.heddle import Program
from runner.process import BENCH, require_library


class Hiprand(GoogleBenchmarkTable):
    """hiprandGenerateUniform beside cuRAND, or a loop over Random123's Philox."""

    runs_on_gpu = True

    def program(self) -> Program:
        return Program("hiprand", [BENCH / "programs/hiprand.cpp", "-lhiprand", "-ldl"])

    def programs(self) -> Sequence[Program]:
        require_library("Random123/philox.h", "m", "librandom123-dev")
        return super().programs()

    def measure(self) -> None:
        cases = self.run_cases()
        peer = "cuRAND" if self.options.gpu else "Random123's Philox"
        markdown.header("Generator", "hipRAND, ms", f"{peer}, ms")
        for name in ("Philox", "XORWOW"):
            times = (
                1e3 * median(cases, f"uniform/{name.lower()}_{way}")
                for way in ("hiprand", "native")
            )
            markdown.row(name, *map(markdown.figure, times))
