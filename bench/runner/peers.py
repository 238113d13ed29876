"""The other runtimes that run the suite: two OpenCL runtimes for the CPU, and nvcc."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import suite
from .process import (
    CXX,
    Command,
    Environment,
    Failure,
    log,
    require_library,
    require_program,
    run_in_parallel,
)


@dataclass(frozen=True)
class Runtime:
    """Heddle or a peer, ready to run."""

    title: str
    folder: Path  # Holds a program for each benchmark, under the benchmark's name.
    settings: Sequence[Environment]  # The fastest for each benchmark counts.


@dataclass(frozen=True)
class OpenClPeer:
    title: str
    package: str  # On conda-forge.
    tunings: Sequence[Environment]  # What to try besides the defaults.


CPU_PEERS = {
    "pocl": OpenClPeer("PoCL", "pocl-cpu=7.1", [{"POCL_WORK_GROUP_METHOD": "cbs"}]),
    "intel": OpenClPeer(
        "Intel",
        "intel-opencl-rt=2026.2",
        [{"CL_CONFIG_CPU_VECTORIZER_MODE": width} for width in ("1", "16", "32")],
    ),
}
GPU_PEERS = ["nvcc"]
VENDORS = "etc/OpenCL/vendors"


def installation(name: str) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = Path(os.environ.get("HEDDLE_BENCH_PEERS") or cache / "heddle-bench")
    return folder.resolve() / name


def require(names: Sequence[str]) -> None:
    if "nvcc" in names:
        remedy = 'Install the CUDA toolkit, and run: PATH="/usr/local/cuda/bin:$PATH"'
        require_program("nvcc", remedy)
    elif names:
        for name in names:
            home, peer = installation(name), CPU_PEERS[name]
            if not (home / VENDORS).is_dir():
                raise Failure(
                    f"{peer.title} is not installed. Run: micromamba create --yes "
                    f"--prefix {shlex.quote(str(home))} "
                    f"--channel conda-forge {peer.package}"
                )
        require_library("CL/cl.h", "OpenCL", "ocl-icd-opencl-dev")


def compile_all(
    compiler: Command, sources: Sequence[Path], libraries: Command, folder: Path
) -> None:
    log(f"Building with {compiler[0]}")
    folder.mkdir()
    run_in_parallel(
        [
            [*compiler, *suite.FLAGS, source, *libraries, "-o", folder / source.stem]
            for source in sources
        ]
    )


def opencl_runtime(name: str, folder: Path, tune: bool) -> Runtime:
    home, peer = installation(name), CPU_PEERS[name]
    # The runtimes need their own libstdc++, which is newer than the system's.
    base = {
        "OCL_ICD_VENDORS": str(home / VENDORS),
        "LD_LIBRARY_PATH": str(home / "lib"),
    }
    tuned = [{**base, **tuning} for tuning in peer.tunings if tune]
    return Runtime(peer.title, folder, [base, *tuned])


def build(
    names: Sequence[str], sources: Sequence[Path], folder: Path, tune: bool
) -> list[Runtime]:
    """Builds the peers' programs. The OpenCL runtimes share theirs."""
    if "nvcc" in names:
        nvcc = ["nvcc", "-x", "cu", "-arch=native", "-DBENCH_CUDA"]
        compile_all(nvcc, sources, [], folder)
        return [Runtime("nvcc", folder, [{}])]
    if names:
        compile_all([CXX, "-x", "c++", "-DBENCH_OPENCL"], sources, ["-lOpenCL"], folder)
    return [opencl_runtime(name, folder, tune) for name in names]
