#!/usr/bin/env bash
# Usage: untested.sh FOLDER < NAMES
# Fails, and names them, if some of the passes have no test under FOLDER that is named after them and runs them.
status=0
while read -r pass; do
  grep -rqE --include="$pass*.ll" -- "RUN: .*--passes=([a-z-]+,)*${pass}[ ,]" "$1" && continue
  echo "The pass $pass has no test $pass-BEHAVIOUR.ll"
  status=1
done
exit "$status"
