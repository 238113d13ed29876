#!/usr/bin/env bash
# Usage: resume.sh FILE FLAG...
# Takes up the compilation of FILE after each of its passes, and compares the result. It writes to the current folder.
set -euo pipefail

# Reading IR changes the numbers in its values' names, the order of predecessors, and the attributes of intrinsics.
canonical() { opt -S -passes=strip | grep -v '^;' | sed 's/ *; preds = .*//'; }

rm -f step*
heddle-kernelc compile --show=all "$@" | csplit --silent --elide-empty-files --digits=3 --prefix=step - '/^; After /' '{*}'
steps=(step*)
mapfile -t passes < <(sed -n 's/^; After //p' "${steps[@]}")
((${#passes[@]} > 1))
canonical <"${steps[-1]}" >expected.ll

for ((next = 1; next < ${#passes[@]}; ++next)); do
  echo "After ${passes[next - 1]}"
  remaining=$(IFS=, && echo "${passes[*]:next}")
  heddle-kernelc opt --passes="$remaining" "${steps[next - 1]}" | canonical | diff - expected.ll
done
