#!/usr/bin/env bash
# Shows what `heddle check` costs on the kernels in bench/kernels, as a Markdown table. It fails if a result is wrong,
# if the checker reports a fault, or if a cost is over its limit. Usage: bench/check_cost.sh PREFIX
set -euo pipefail
prefix=${1:?Usage: bench/check_cost.sh PREFIX}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export HEDDLE_DEVICES=cpu HEDDLE_CPU_MODE=vector HEDDLE_CACHE_DIR=$work/cache LC_ALL=C

checked() { "$prefix/bin/heddle" check "$@" 2>"$work/log" || { cat "$work/log" >&2 && false; }; }

for source in "$(dirname "$0")"/kernels/*.hip; do
  "$prefix/bin/hipcc" -O2 "$source" -o "$work/program"
  plain=$("$work/program")
  bounds=$(checked --bounds-only "$work/program")
  full=$(checked --leaks "$work/program")
  echo "$(basename "$source" .hip) $plain $bounds $full"
done >"$work/results"

# The memory is the device's, with all that the checker adds to the process, over the device's alone.
awk '
  BEGIN { print "| Kernel | Unchecked, ms | Bounds alone | Full | Memory |\n|---|---:|---:|---:|---:|" }
  {
    bounds = $5 / $2; full = $8 / $2; memory = ($10 - $4 + $3) / $3
    printf "| `%s` | %.1f | %.1f | %.1f | %.1f |\n", $1, $2, bounds, full, memory
    all_bounds += log(bounds); all_full += log(full); all_memory += log(memory)
  }
  END {
    bounds = exp(all_bounds / NR); full = exp(all_full / NR); memory = exp(all_memory / NR)
    printf "| Geometric mean | | **%.1f** | **%.1f** | **%.1f** |\n", bounds, full, memory
    exit bounds > 3 || full > 20 || memory > 6
  }' "$work/results"
