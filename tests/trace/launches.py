"""Prints the names of a trace's kernels in the order of their first launches, each after its number of launches."""

import json
import sys
from collections import Counter

with open(sys.argv[1], encoding="utf-8") as file:
    kernels = [
        event for event in json.load(file)["traceEvents"] if event["cat"] == "kernel"
    ]
for name, count in Counter(
    event["name"] for event in sorted(kernels, key=lambda event: event["ts"])
).items():
    print(count, name)
