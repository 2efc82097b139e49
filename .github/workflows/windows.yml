# What .ci/run cannot do on Linux: Microsoft's compiler, with and without CUDA. The runners have no GPU, so the GPU's
# tests are reported as skipped.
name: Windows

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  msvc:
    name: MSVC ${{ matrix.toolset }}, CUDA ${{ matrix.cuda || 'off' }}
    runs-on: windows-2022
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { toolset: "14.29", cuda: "" } # Visual Studio 2019's compiler
          - { toolset: "14.4", cuda: "12.6.1" }
    steps:
      - uses: actions/checkout@v4
      - uses: ilammy/msvc-dev-cmd@v1
        with:
          toolset: ${{ matrix.toolset }}
      - if: matrix.cuda
        uses: Jimver/cuda-toolkit@v0.2.23
        with:
          cuda: ${{ matrix.cuda }}
          method: network
          sub-packages: '["nvcc", "cudart", "thrust", "cublas", "cublas_dev"]'
      - name: Install cmocka
        run: '& "$env:VCPKG_INSTALLATION_ROOT/vcpkg" install cmocka:x64-windows-static-md'
      - name: Configure
        run: >
          cmake --preset msvc "-DCUDAKERNELS_CUDA=${{ matrix.cuda && 'ON' || 'OFF' }}" "-DCMAKE_CUDA_ARCHITECTURES=90"
          "-DCMAKE_PREFIX_PATH=$env:VCPKG_INSTALLATION_ROOT/installed/x64-windows-static-md"
      - name: Build
        run: cmake --build build-msvc
      - name: Test
        run: ctest --test-dir build-msvc --parallel 4 --output-on-failure --no-tests=error
