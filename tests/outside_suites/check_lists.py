#!/usr/bin/env python3
"""check_lists.py FOLDER PAGE: checks the lists of known failures in FOLDER, and PAGE's counts of them.

README.md describes the lists. PAGE's summary table has a row for each list and device.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

COLUMNS = ["case", "device", "outcome", "fault", "evidence", "reason"]
VALUES = {
    "device": ["CPU", "GPU"],
    "outcome": ["fails", "no-build", "timeout"],
    "fault": ["heddle", "test", "scope", "unknown"],
    "evidence": ["run", "source", "count"],
}
# The summary table's last columns.
LISTED = [*VALUES["outcome"], "not named"]


def faults_of_row(row, is_named):
    for column, values in VALUES.items():
        if row[column] not in values:
            yield f"{column} must be one of {', '.join(values)}"
    if not row["case"].strip() or re.search(r"[*?]", row["case"]):
        yield "the case needs a name with no wildcard"
    if not row["reason"].endswith("."):
        yield "the reason must be a sentence"
    if is_named == (row["evidence"] == "count"):
        yield "the evidence is 'count' exactly when the cases are not named"
    if is_named and row["fault"] == "unknown" and row["outcome"] != "timeout":
        yield "say whose fault the failure is"


def count_list(path, counts):
    """Adds the list's cases to counts, and yields its faults."""
    header, *lines = path.read_text(encoding="utf-8").splitlines()
    if header.split("\t") != COLUMNS:
        yield f"{path}:1: the columns must be {', '.join(COLUMNS)}"
    seen = set()
    for number, line in enumerate(lines, 2):
        fields = line.split("\t")
        if len(fields) != len(COLUMNS):
            yield f"{path}:{number}: a row needs {len(COLUMNS)} fields, with tabs between"
            continue
        row = dict(zip(COLUMNS, fields))
        unnamed = re.search(r"\((\d+) not named\)$", row["case"])
        for fault in faults_of_row(row, not unnamed):
            yield f"{path}:{number}: {fault}"
        if not unnamed and (row["case"], row["device"]) in seen:
            yield f"{path}:{number}: the case is listed twice"
        seen.add((row["case"], row["device"]))
        count = counts[path.name, row["device"]]
        count[row["outcome"]] += int(unnamed[1]) if unnamed else 1
        count["not named"] += int(unnamed[1]) if unnamed else 0


def compare_page(page, counts):
    """Yields each way in which the page's summary table differs from counts."""
    pattern = r"^\| \[.*outside_suites/(\S+\.tsv)\)[^|]*\| (\w+) \|(.*)\|$"
    for name, device, cells in re.findall(
        pattern, page.read_text(encoding="utf-8"), re.MULTILINE
    ):
        total, passed, skipped, *stated = (
            int(cell.replace(",", "")) for cell in cells.split("|")
        )
        count = counts.pop((name, device), Counter())
        listed = [count[column] for column in LISTED]
        if stated != listed:
            yield f"{page}: {name}, {device}: {LISTED} are {stated}, but {listed} in the list"
        if passed + skipped + sum(stated[:-1]) != total:
            yield f"{page}: {name}, {device}: the outcomes do not add up to {total}"
    for name, device in counts:
        yield f"{page}: no row counts {name}, {device}"


def main(folder, page):
    lists = sorted(Path(folder).glob("*.tsv"))
    if not lists:
        return f"{folder} has no lists"
    counts = defaultdict(Counter)
    faults = [fault for path in lists for fault in count_list(path, counts)]
    faults += compare_page(Path(page), counts)
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
