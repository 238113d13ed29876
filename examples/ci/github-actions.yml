# Tests a HIP project with no GPU. To use it in your repository:
#   1. Copy this file to .github/workflows/, and Heddle's folder .github/actions/heddle to the same place in yours.
#   2. Set the repository variable HEDDLE_ARCHIVE to the URL of Heddle's archive.
#   3. Put your own commands in the last step.
name: Test on the CPU
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:13
    steps:
      - name: Install a C++ compiler and the build's tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates cmake curl g++ git ninja-build xz-utils
      - uses: actions/checkout@v4

      - uses: ./.github/actions/heddle
        with:
          archive: ${{ vars.HEDDLE_ARCHIVE }}

      - name: Build and test
        run: |
          cmake -S . -B build -G Ninja
          cmake --build build
          ctest --test-dir build --output-on-failure --no-tests=error
