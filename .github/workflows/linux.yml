# Runs .ci/run on the system that it expects: Debian 12, with CUDA's toolkit and micromamba. The runners have no GPU, so
# the GPU's tests are reported as skipped.
name: Linux

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      # For gdb and the sanitizers.
      options: --init --cap-add=SYS_PTRACE --security-opt=seccomp=unconfined
    steps:
      # With no git, the checkout would be a plain folder, and .ci/run could not list the project's files.
      - name: Install git and CUDA's toolkit
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get -qq update
          apt-get -qq install --no-install-recommends ca-certificates curl git bzip2 xz-utils
          git config --system --add safe.directory '*'
          curl -fsSL -o /tmp/keyring.deb \
            https://developer.download.nvidia.com/compute/cuda/repos/debian12/x86_64/cuda-keyring_1.1-1_all.deb
          dpkg -i /tmp/keyring.deb
          apt-get -qq update
          apt-get -qq install --no-install-recommends cuda-compiler-13-0 cuda-cudart-dev-13-0 cuda-driver-dev-13-0 \
            cuda-nvrtc-dev-13-0 cuda-nvtx-13-0 libnvjitlink-dev-13-0 libcublas-dev-13-0
          apt-get clean
          echo /usr/local/cuda/bin >>"$GITHUB_PATH"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: build-tools/*.log
