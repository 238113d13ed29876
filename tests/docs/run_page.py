"""Runs the commands that a Markdown page shows, and compares their output with the page's.

Usage: run_page.py SOURCE-TREE PREFIX PAGE

The commands run in order in one shell, in a new folder under the current one that poses as a built checkout.

Every line of an `sh` block is a command. In a `console` block, a command starts with "$ " and its output follows, in
which "..." matches any text within a line, or any lines if it stands alone. A command may fail only if the next one is
`echo $?`. Blocks in other languages are not run. A comment on the line before a block changes how it is treated:

    <!-- not run: REASON -->              The block is skipped.
    <!-- not run (COMMAND): REASON -->    That command of the block is skipped.
    <!-- numbers vary -->                 Numbers, units of time and the order of lines may differ in the output.
    <!-- file: NAME -->                   The block is written to that file.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

BLOCK = re.compile(
    r"^(?:<!-- (?P<note>[^\n]*) -->\n)? *```(?P<language>\w*)\n(?P<body>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
NOTE = re.compile(
    r"not run(?: \((?P<command>.+?)\))?: \S.*|file: (?P<file>\S+)|numbers vary"
)
SHOW_STATUS = "echo $?"

# The real script would install packages and build Heddle. This is the step that it ends with.
SCRIPTS_RUN = '#!/bin/sh\nexec "$(dirname "$0")/../build/bin/heddle" run "$@"\n'

# A sanitized runtime needs the compiler that built it, and LDFLAGS from lit.cfg.
PROLOGUE = 'cc() { clang $LDFLAGS "$@"; }\n'

ENVIRONMENT = {
    # LeakSanitizer cannot work under gdb, and Open MPI leaks.
    "ASAN_OPTIONS": "detect_leaks=0",
    # The pages build SYCL programs without ThreadSanitizer, which then sees only half of their synchronisation.
    "TSAN_OPTIONS": os.environ.get("TSAN_OPTIONS", "") + " report_bugs=0",
    # Open MPI must run as any user, on few cores, and with no network.
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
}


@dataclass
class Command:
    line: int
    text: str
    shown: list[str] | None = None  # None if the page does not show the output.
    numbers_vary: bool = False
    may_fail: bool = False


def commands_in(language: str, body: str, first_line: int) -> list[Command]:
    commands: list[Command] = []
    for number, line in enumerate(body.splitlines(), first_line):
        if language == "sh":
            commands.append(Command(number, line))
        elif line.startswith("$ "):
            commands.append(Command(number, line[2:], []))
        elif commands and commands[-1].shown is not None:
            commands[-1].shown.append(line)
        else:
            sys.exit(f"line {number}: a console block must start with a command")
    for command, following in pairwise(commands):
        command.may_fail = following.text == SHOW_STATUS
    return commands


def read_page(text: str) -> list[Command]:
    commands: list[Command] = []
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start("body")) + 1
        note = NOTE.fullmatch(block["note"] or "")
        if not block["language"] or (block["note"] and not note):
            sys.exit(
                f"line {line - 1}: the block has no language, or a comment that this test does not know"
            )
        if note and note["file"]:
            commands.append(
                Command(
                    line,
                    f"printf %s {shlex.quote(block['body'])} > {shlex.quote(note['file'])}",
                )
            )
        elif block["language"] in ("sh", "console"):
            for command in commands_in(block["language"], block["body"], line):
                command.numbers_vary = block["note"] == "numbers vary"
                if (
                    not note
                    or command.numbers_vary
                    or not command.text.startswith(note["command"] or "")
                ):
                    commands.append(command)
    return commands


def matches(command: Command, output: str) -> bool:
    def tidy(lines: list[str]) -> list[str]:
        lines = [" ".join(line.split()) for line in lines]
        if not command.numbers_vary:
            return lines
        return sorted(re.sub(r"\d[\d.]*( [mu]?s\b)?", "0", line) for line in lines)

    if command.shown is None:
        return True
    pattern = "".join(
        r"(?:.*\n)*"
        if line == "..."
        else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in tidy(command.shown)
    )
    return (
        re.fullmatch(
            pattern, "".join(line + "\n" for line in tidy(output.splitlines()))
        )
        is not None
    )


def make_checkout(folder: Path, source: Path, prefix: Path) -> None:
    shutil.copytree(source / "examples", folder / "examples")
    (folder / "build").symlink_to(prefix)
    (folder / "scripts").mkdir()
    (folder / "scripts/run").write_text(SCRIPTS_RUN)
    shutil.copymode(source / "scripts/run", folder / "scripts/run")


def run(commands: list[Command], folder: Path, prefix: Path) -> list[tuple[int, str]]:
    """Returns the exit status and the output of each command."""
    environment = {
        **os.environ,
        **ENVIRONMENT,
        "HEDDLE_CACHE_DIR": str(folder / "cache"),
    }
    # A page that sets PATH must not find Heddle before it has done so.
    if any(command.text.startswith("export PATH=") for command in commands):
        paths = environment["PATH"].split(os.pathsep)
        environment["PATH"] = os.pathsep.join(
            path for path in paths if Path(path) != prefix / "bin"
        )
    # After each command come its status between two record separators. The subshell restores $? for the next command.
    script = "".join(
        f"{each.text}\nstatus=$?; printf '\\36%s\\36' $status; (exit $status)\n"
        for each in commands
    )
    shell = subprocess.run(
        ["bash", "-c", PROLOGUE + script],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    parts = shell.stdout.decode(errors="replace").split("\x1e")
    if len(parts) != 2 * len(commands) + 1:
        sys.exit(f"The shell stopped early:\n{parts[-1]}")
    return [(int(status), output) for output, status in zip(parts[::2], parts[1::2])]


def main(source: Path, prefix: Path, page: Path) -> int:
    commands = read_page(page.read_text(encoding="utf-8"))
    if "thread" in os.environ.get("LDFLAGS", ""):
        # The checker cannot share a process with ThreadSanitizer.
        commands = [
            command
            for command in commands
            if not command.text.startswith("heddle check")
        ]
    if not commands:
        sys.exit(f"{page} shows no command")
    folder = Path(tempfile.mkdtemp(prefix=page.stem + "-", dir=".")).resolve()
    make_checkout(folder, source, prefix)
    try:
        results = run(commands, folder, prefix)
    finally:
        (folder / "build").unlink()  # It would leave a cycle in the build folder.
    failures = 0
    for command, (status, output) in zip(commands, results):
        if status != 0 and not command.may_fail:
            print(
                f"{page}:{command.line}: `{command.text}` failed with status {status}:\n{output}"
            )
        elif not matches(command, output):
            print(
                f"{page}:{command.line}: `{command.text}` printed something else:\n{output}"
            )
        else:
            continue
        failures += 1
    print(f"{page}: {failures} of {len(commands)} commands went wrong")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).absolute() for argument in sys.argv[1:])))
