name: Set up Heddle
description: Installs Heddle's archive, puts hipcc and heddle++ in PATH, and keeps compiled kernels between runs.

inputs:
  archive:
    description: The URL or the path of a heddle-VERSION-x86_64.tar.xz, which Heddle's scripts/package makes.
    required: true
  sha256:
    description: The archive's SHA-256. If it is given, an archive with another is refused.
    default: ""
  cache-key:
    description: Keeps the kernels of one job apart from those of others. Give each entry of a matrix its own.
    default: ${{ github.job }}

outputs:
  prefix:
    description: The folder that holds Heddle's bin, include and lib.
    value: ${{ steps.install.outputs.prefix }}

runs:
  using: composite
  steps:
    - id: install
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/install.sh"

    # A stored cache cannot be changed, so each commit stores a new one, which starts from the latest.
    - uses: actions/cache@v4
      with:
        path: ${{ steps.install.outputs.kernel-cache }}
        key: heddle-${{ steps.install.outputs.sha256 }}-${{ inputs.cache-key }}-${{ github.sha }}
        restore-keys: heddle-${{ steps.install.outputs.sha256 }}-${{ inputs.cache-key }}-
