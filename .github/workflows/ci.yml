name: CI
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        debian: [12, 13]
    container:
      image: debian:${{ matrix.debian }}
      # The tests start gdb, and make namespaces.
      options: --privileged
    env:
      CCACHE_DIR: /var/cache/ccache
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The lint compares with main.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Install micromamba, which fetches the linters that Debian lacks
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-${{ matrix.debian }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.debian }}-

      - run: .ci/run

      # The archive needs a glibc as new as the one that it was built with, so it comes from the older Debian.
      - if: matrix.debian == 12
        run: scripts/package
      - if: matrix.debian == 12
        uses: actions/upload-artifact@v4
        with:
          name: heddle
          path: |
            build/heddle-*.tar.xz
            build/heddle_*.deb
