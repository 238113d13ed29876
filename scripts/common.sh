# shellcheck shell=bash
# What the scripts here and in .ci share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

is_installed() {
  [[ $(dpkg-query --show --showformat='<${db:Status-Status}>' "$1" 2>/dev/null) == *"<installed>"* ]]
}

# Installs the Debian packages among the arguments that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so make sure that the equivalents of these are installed: $*" >&2
    return
  fi
  local package refusal missing=() as_root=()
  for package in "$@"; do
    # LLVM's OpenMP packages conflict with each other, and any of them will do.
    is_installed "${package/#libomp-22-/libomp-[0-9]*-}" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  if ! refusal=$(LC_ALL=C apt-get install --simulate --no-install-recommends --no-remove "${missing[@]}" 2>&1); then
    echo "This system cannot install what Heddle needs ($(grep -m1 '^E: ' <<<"$refusal")). Debian 12 and 13 can," \
      "as in: docker run -it -v \"\$PWD:/heddle\" -w /heddle debian:13" >&2
    return 1
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends --no-remove "${missing[@]}" >&2 </dev/null
}

# Installs those of scripts/packages.txt that are listed for one of the given purposes.
install_packages_for() {
  local purpose package reason wanted=()
  while read -r purpose package reason; do
    if [[ $reason && " $* " == *" $purpose "* ]]; then wanted+=("$package"); fi
  done <"$root/scripts/packages.txt"
  install_packages "${wanted[@]}"
}

configure() {
  cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "$@" >&2
}

# Ninja would start two more jobs than there are cores, and the ones that include LLVM need a lot of memory.
build_target() {
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$1" </dev/null
}

# Builds the product without its tests. scripts/test reuses all of it.
build_product() {
  if [[ ! -f $build/build.ninja ]]; then
    echo "Building Heddle. This takes some minutes, the first time only." >&2
    configure -DBUILD_TESTING=OFF
  fi
  # Silent when all is up to date.
  build_target src/all | sed -u '/Re-checking globbed\|no work to do/d' >&2
}
