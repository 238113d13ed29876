"""Runs one benchmark of the suite on several runtimes, and keeps each one's best times."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import suite
from .peers import Runtime
from .process import Environment, Failure, log, run


@dataclass
class Outcome:
    # By the measurement's name, then by the runtime's title.
    best: dict[str, dict[str, suite.Timing]] = field(default_factory=dict)
    failed: set[str] = field(default_factory=set)


def run_once(
    name: str, runtime: Runtime, setting: Environment, scale: float, outcome: Outcome
) -> float:
    """Adds one process's times to `outcome`. Returns their sum, or infinity."""
    try:
        report = suite.parse(run([runtime.folder / name, str(scale)], setting).stdout)
    except Failure as failure:
        log(f"{runtime.title}: {failure}")
        return math.inf
    for label, timing in report.timings.items():
        best = outcome.best.setdefault(label, {})
        if runtime.title not in best or timing.ms < best[runtime.title].ms:
            best[runtime.title] = timing
    return sum(timing.ms for timing in report.timings.values())


def run_rounds(
    name: str, runtimes: Sequence[Runtime], scale: float, rounds: int
) -> Outcome:
    """The runtimes take turns, so that a slow spell of the machine hits them alike.

    The first round tries all of a runtime's settings, and later rounds use the fastest.
    A runtime that fails in a round with every setting has no times."""
    outcome = Outcome()
    settings = {runtime.title: runtime.settings for runtime in runtimes}
    for _ in range(rounds):
        for runtime in runtimes:
            if runtime.title in outcome.failed:
                continue
            tried = settings[runtime.title]
            times = [run_once(name, runtime, each, scale, outcome) for each in tried]
            settings[runtime.title] = [tried[times.index(min(times))]]
            if min(times) == math.inf:
                outcome.failed.add(runtime.title)
                for best in outcome.best.values():
                    best.pop(runtime.title, None)
    return outcome
