#!/usr/bin/env bash
# Shows how time grows with ten times the work, and fails if that is over 15 times, or if a million launches take over
# 64 MiB. Each time is the least of five runs. Usage: bench/scale.sh PREFIX
set -euo pipefail
prefix=${1:?Usage: bench/scale.sh PREFIX}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export HEDDLE_CACHE_DIR=$work/cache LC_ALL=C
status=0

# measure RUNS PROGRAM JOB COUNT
measure() {
  local runs=$1 run
  shift
  for ((run = 0; run < runs; ++run)); do "$@" || exit; done | sort -g | sed -n 1p
}

# compare RUNS LABEL JOB COUNT
compare() {
  local small large
  small=$(measure "$1" "$work/100" "$3" "$4")
  large=$(measure "$1" "$work/1000" "$3" "$((10 * $4))")
  awk -v label="$2" -v count="$4" '{
    printf "%-16s %7d: %7.4f s   %8d: %7.4f s, %6.1f MiB more   %4.1f times\n", label, count, $1, 10 * count, $3, $4, $3 / $1
    exit $3 > 15 * $1 || (label == "launches" && $4 > 64)
  }' <<<"$small $large" || status=1
}

for kernels in 100 1000; do
  "$prefix/bin/hipcc" -std=c++20 -O1 -DKERNELS=$kernels "$(dirname "$0")/scale.hip" -o "$work/$kernels"
done
compare 5 launches launches 100000
compare 5 streams streams 10000
compare 5 allocations allocations 100000
compare 5 "graph nodes" nodes 10000
compare 1 "kernels, cold" kernels 100
compare 5 "kernels, cached" kernels 100
exit "$status"
