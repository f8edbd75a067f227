name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      # The scripts use apt only as root. They fetch NVRTC and the vendor headers with the runner's conda.
      - name: Install the drivers, and the tools that tests compare with
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends pocl-opencl-icd oclgrind ocl-icd-libopencl1 clinfo libclblast1
          echo "$CONDA/condabin" >> "$GITHUB_PATH"
      - run: .ci/run

  # These runners have no device, so they run the linters, the tests that need none, and the launchers.
  without-a-device:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Build everything
        run: mvn --batch-mode --no-transfer-progress -DskipTests install
      - name: Test the api and the processor
        run: mvn --batch-mode --no-transfer-progress --projects api,processor test
      - name: Unpack the archive
        run: |
          mkdir "with spaces"
          tar -xzf cli/target/gatun-*.tar.gz -C "with spaces" --strip-components 1
      - name: Run the POSIX launcher
        if: runner.os == 'macOS'
        run: |
          "with spaces/bin/gatun" --version
          "with spaces/bin/gatun" info -l
      - name: Run the Windows launcher
        if: runner.os == 'Windows'
        shell: cmd
        run: |
          call "with spaces\bin\gatun.cmd" --version || exit /b 1
          call "with spaces\bin\gatun.cmd" info -l
      - name: Build a user's project, as a module
        run: mvn --batch-mode --no-transfer-progress --file install-test/pom.xml -DskipTests package
