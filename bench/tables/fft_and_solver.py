"""What hipFFT and hipSOLVER add to the libraries beneath them."""

from runner import markdown
from runner.google_benchmark import GoogleBenchmarkTable, median
from runner.heddle import Program
from runner.process import BENCH

ROUTINES = {
    "transform": "`hipfftExecZ2Z`, 16,384 lines of 1,024",
    "factorise": "`hipsolverDnDgetrf`, order 2,048",
}


class FftAndSolver(GoogleBenchmarkTable):
    """hipFFT and hipSOLVER beside the same calls made straight to the libraries beneath."""

    runs_on_gpu = True

    def program(self) -> Program:
        source = BENCH / "programs/fft_and_solver.cpp"
        # KissFFT gets the option that it has in Heddle's own build.
        flags = ["-fcx-limited-range", "-lhipfft", "-lhipsolver", "-ldl"]
        return Program("fft_and_solver", [source, *flags])

    def measure(self) -> None:
        cases = self.run_cases()
        markdown.header("Routine", "Through Heddle, ms", "Direct call, ms")
        for name, title in ROUTINES.items():
            times = (median(cases, f"{name}/{way}") for way in ("heddle", "native"))
            markdown.row(title, *(markdown.figure(1e3 * time) for time in times))
