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
    name: ${{ matrix.generator }}, MSVC ${{ matrix.toolset }}, ${{ matrix.config }}, CUDA ${{ matrix.cuda || 'off' }}
    runs-on: windows-2022
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { generator: Ninja, toolset: "14.29", config: Release, cuda: "" } # Visual Studio 2019's compiler
          - { generator: Ninja, toolset: "14.4", config: Release, cuda: "12.6.1" }
          - { generator: Visual Studio 17 2022, toolset: "14.4", config: Debug, cuda: "" }
          - { generator: Visual Studio 17 2022, toolset: "14.4", config: Release, cuda: "12.6.1" }
    env:
      CMAKE_GENERATOR: ${{ matrix.generator }}
      CMAKE_BUILD_PARALLEL_LEVEL: 4
      CUDAARCHS: 90
      CONFIG: ${{ matrix.config }}
      CC: cl
      CXX: cl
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
          sub-packages: >-
            ["nvcc", "cudart", "thrust", "cublas", "cublas_dev", "nvtx", "nvrtc", "nvrtc_dev", "nvjitlink",
            "visual_studio_integration"]
      - name: Install cmocka
        run: '& "$env:VCPKG_INSTALLATION_ROOT/vcpkg" install cmocka:x64-windows-static-md'
      - name: Configure
        run: >
          cmake -B build "-DCMAKE_BUILD_TYPE=$env:CONFIG" "-DCUDAKERNELS_CUDA=${{ matrix.cuda && 'ON' || 'OFF' }}"
          "-DCMAKE_PREFIX_PATH=$env:VCPKG_INSTALLATION_ROOT/installed/x64-windows-static-md"
      - name: Build
        run: cmake --build build --config $env:CONFIG
      - name: Test
        run: ctest --test-dir build --build-config $env:CONFIG --parallel 4 --output-on-failure --no-tests=error
      - name: Install
        run: cmake --install build --config $env:CONFIG --prefix "$env:RUNNER_TEMP/my prefix"
      - name: Use find_package from a Debug and a Release program
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $project = New-Item -ItemType Directory "$env:RUNNER_TEMP/my project"
          Copy-Item tests/packages/common/*, tests/packages/find_package/* $project
          foreach ($config in 'Debug', 'Release') {
            $build = "$project/$config"
            cmake -S $project -B $build "-DCMAKE_BUILD_TYPE=$config" "-DCMAKE_PREFIX_PATH=$env:RUNNER_TEMP/my prefix" `
              "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_$($config.ToUpper())=$build"
            cmake --build $build --config $config
            if ((& "$build/own_table.exe") -ne '2 4 6') { throw "own_table is wrong in $config" }
            if ((& "$build/stock_table.exe") -ne '14 28 42') { throw "stock_table is wrong in $config" }
          }
