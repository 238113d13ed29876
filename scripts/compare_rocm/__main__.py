"""Lists what a ROCm tree offers a build and Heddle does not, apart from the known differences in differences.tsv.

Usage: python3 scripts/compare_rocm ROCM [PREFIX]

ROCM is the root of an installed ROCm, or any part of one. PREFIX is Heddle's, and defaults to build. It compares files,
declarations and exported symbols, and exits with 1 if one differs. It needs Debian's python3-clang-22.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from probes import PREAMBLE, Probe, read_probes

HERE = Path(__file__).resolve().parent
FILES = [
    ".info/version",
    "bin/*",
    "include/hip/**/*.*",
    "include/rocm-core/*",
    "lib/cmake/*/*[-a-z][cC]onfig.cmake",
]
FILES += ["lib/cmake/*/Find*.cmake", "lib/*.so", "lib/*.so.?", "share/hip/version"]
LIBRARIES = ["lib/libamdhip64.so", "lib/libhiprtc.so", "lib/librocm-core.so"]

Difference = tuple[str, str]  # The name of a thing, and what is wrong with it.


def compare_files(rocm: Path, heddle: Path) -> Iterator[Difference]:
    for pattern in FILES:
        for path in sorted(rocm.glob(pattern)):
            if not (heddle / path.relative_to(rocm)).exists():
                yield f"file {path.relative_to(rocm)}", "missing"


def symbols_of(library: Path) -> set[str]:
    command = [
        "nm",
        "--dynamic",
        "--defined-only",
        "--format=just-symbols",
        str(library),
    ]
    return set(
        subprocess.run(
            command, check=True, capture_output=True, text=True
        ).stdout.split()
    )


def compare_symbols(rocm: Path, heddle: Path) -> Iterator[Difference]:
    for library in LIBRARIES:
        if (rocm / library).exists() and (heddle / library).exists():
            ours = symbols_of(heddle / library)
            ours |= {symbol.partition("@")[0] for symbol in ours}
            for symbol in sorted(symbols_of(rocm / library) - ours):
                yield f"symbol {symbol}", f"not in {library}"


def compile_probes(heddle: Path, includes: str, probes: list[Probe]) -> dict[int, str]:
    """The first error of each probe that fails, by its index. Each probe passes for a file of that name."""
    text = includes + PREAMBLE
    for index, probe in enumerate(probes):
        text += f'#line 1 "probe{index}"\nnamespace probe{index} {{\n{probe.code}\n}}\n'
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probes.hip")
        source.write_text(text)
        flags = [
            "-fsyntax-only",
            "--offload-device-only",
            "--offload-arch=gfx942",
            "-w",
            "-ferror-limit=0",
        ]
        flags += ["-fno-spell-checking", "-fno-caret-diagnostics"]
        run = subprocess.run(
            [heddle / "bin/hipcc", *flags, source],
            check=False,
            capture_output=True,
            text=True,
        )
    errors = re.findall(r"^probe(\d+):\d+:\d+: error: (.*)", run.stderr, re.MULTILINE)
    if run.returncode != 0 and not errors:
        sys.exit(run.stderr)
    return {int(index): message for index, message in reversed(errors)}


def includes_of(prefix: Path, headers: list[str]) -> str:
    return "".join(
        f"#include <hip/{name}>\n"
        for name in headers
        if (prefix / "include/hip" / name).exists()
    )


def compare_declarations(rocm: Path, heddle: Path) -> Iterator[Difference]:
    headers = [
        "hip_runtime.h",
        *sorted(path.name for path in rocm.glob("include/hip/*.h")),
    ]
    probes = read_probes(rocm, includes_of(rocm, headers), heddle / "lib/heddle/llvm")
    print(f"Comparing {len(probes)} declarations.")
    for index, message in sorted(
        compile_probes(heddle, includes_of(heddle, headers), probes).items()
    ):
        yield probes[index].name, message


def main() -> int:
    if len(sys.argv) not in (2, 3) or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    rocm = Path(sys.argv[1]).resolve()
    heddle = (
        Path(sys.argv[2]).resolve()
        if len(sys.argv) == 3
        else HERE.parent.parent / "build"
    )
    rows = (HERE / "differences.tsv").read_text().splitlines()
    known = [
        pattern
        for row in rows
        if not row.startswith("#")
        for pattern in row.split("\t")[0].split(";")
    ]

    found = [
        *compare_files(rocm, heddle),
        *compare_symbols(rocm, heddle),
        *compare_declarations(rocm, heddle),
    ]
    new = [
        (name, problem)
        for name, problem in found
        if not any(fnmatchcase(name, pattern) for pattern in known)
    ]
    for name, problem in new:
        print(f"{name}\t{problem}")
    print(f"{len(found) - len(new)} differences are known, and {len(new)} are not.")
    return 1 if new else 0


if __name__ == "__main__":
    sys.exit(main())
