#!/usr/bin/env bash
# The action's first step. It unpacks ARCHIVE, checks that Heddle works, and tells the job's later steps where it is.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 1
}

# need PROGRAM PACKAGES
need() {
  command -v "$1" >/dev/null || fail "$1 is missing. To mend it, add a step: apt-get update && apt-get install --yes $2"
}

[[ ${ARCHIVE:-} ]] || fail "The input 'archive' is empty. Give it the URL or the path of Heddle's archive."
glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || glibc="no glibc"
if [[ $(uname -sm) != "Linux x86_64" ]] || ! printf '%s\n' "glibc 2.36" "${glibc/#no*/glibc 0}" | sort -VC; then
  fail "Heddle needs x86-64 Linux with glibc 2.36 or later, and this is $(uname -sm) with $glibc. To mend it, give the job: container: debian:13"
fi
need g++ g++
need xz xz-utils

folder=$RUNNER_TEMP/heddle
mkdir -p "$folder"
file=$ARCHIVE
if [[ $ARCHIVE =~ ^[a-z]+:// ]]; then
  need curl "ca-certificates curl"
  file=$folder/archive.tar.xz
  curl --fail --silent --show-error --location --retry 3 --output "$file" --url "$ARCHIVE" ||
    fail "The archive cannot be downloaded from $ARCHIVE"
fi
[[ -f $file ]] || fail "There is no archive at $file"

sum=$(sha256sum <"$file")
sum=${sum%% *}
[[ -z ${SHA256:-} || ${SHA256,,} == "$sum" ]] || fail "The archive's SHA-256 is $sum, and not $SHA256"
prefix=$folder/$sum
mkdir -p "$prefix"
tar --extract --xz --strip-components=1 --no-same-owner --directory "$prefix" <"$file" ||
  fail "$ARCHIVE is damaged, or is not a .tar.xz file"
[[ -x $prefix/bin/heddle ]] || fail "$ARCHIVE does not hold Heddle"

export PATH=$prefix/bin:$PATH HEDDLE_CACHE_DIR=${HEDDLE_CACHE_DIR:-$folder/kernels}
heddle doctor
echo "$prefix/bin" >>"$GITHUB_PATH"
echo "HEDDLE_CACHE_DIR=$HEDDLE_CACHE_DIR" >>"$GITHUB_ENV"
printf '%s\n' "prefix=$prefix" "sha256=$sum" "kernel-cache=$HEDDLE_CACHE_DIR" >>"$GITHUB_OUTPUT"
