# Tests a HIP project with no GPU. Copy this to .github/workflows/, set the repository variables HEDDLE_URL and
# HEDDLE_COMMIT to Heddle's Git URL and a commit, and put your own commands in the last step.
name: Test on the CPU
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      HEDDLE_DEVICES: cpu
      HEDDLE_CACHE_DIR: /var/cache/heddle
      HEDDLE_URL: ${{ vars.HEDDLE_URL }}
      HEDDLE_COMMIT: ${{ vars.HEDDLE_COMMIT }}
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates cmake git ninja-build
      - uses: actions/checkout@v4

      - id: package
        uses: actions/cache@v4
        with:
          path: /var/cache/heddle.deb
          key: heddle-${{ vars.HEDDLE_COMMIT }}
      - name: Build Heddle, the first time only
        if: steps.package.outputs.cache-hit != 'true'
        run: |
          git clone "$HEDDLE_URL" /tmp/heddle
          git -C /tmp/heddle checkout "$HEDDLE_COMMIT"
          /tmp/heddle/scripts/package
          cp /tmp/heddle/build/heddle_*.deb /var/cache/heddle.deb
      - name: Install Heddle
        run: |
          apt-get install --yes --no-install-recommends /var/cache/heddle.deb
          echo /opt/heddle/bin >> "$GITHUB_PATH"
      - run: heddle doctor

      - name: Keep compiled kernels between runs
        uses: actions/cache@v4
        with:
          path: /var/cache/heddle
          key: kernels-${{ vars.HEDDLE_COMMIT }}-${{ github.sha }}
          restore-keys: kernels-${{ vars.HEDDLE_COMMIT }}-
      - name: Build and test
        run: |
          cmake -S . -B build -G Ninja
          cmake --build build
          ctest --test-dir build --output-on-failure
