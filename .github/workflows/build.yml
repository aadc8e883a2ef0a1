name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  MACOSX_DEPLOYMENT_TARGET: "11.0"

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        godot: ["4.3.0", "4.6.3"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - uses: Swatinem/rust-cache@v2
      - uses: chickensoft-games/setup-godot@v2
        with:
          version: ${{ matrix.godot }}
          use-dotnet: false
          include-templates: false
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y lcov
      - run: cargo xtask test
      - name: Put the addon into the demo
        run: cargo xtask install --debug demo_project
      - name: Gate the demo with the Action
        uses: ./
        with:
          project: demo_project
          min-score: 50

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A library loads where glibc is no older than it was built with. This one's is 2.28, of 2018.
          - { os: ubuntu-24.04, container: "almalinux:8" }
          - { os: ubuntu-24.04-arm, container: "almalinux:8" }
          - { os: windows-2025, flags: "-C target-feature=+crt-static" }
          - { os: windows-11-arm, flags: "-C target-feature=+crt-static" }
          - { os: macos-15-intel }
          - { os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - if: matrix.container
        run: |
          dnf install -y gcc git tar
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask build --release
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.os }}
          path: addons/mutiny/bin

  zip:
    needs: [test, library]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: target/libraries
      - run: cargo xtask dist --libraries target/libraries
      - uses: actions/upload-artifact@v4
        with:
          name: zip
          path: target/dist

  release:
    if: github.ref_type == 'tag'
    needs: zip
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: zip
      # By its name, so that a tag which is not the addon's version fails.
      - run: gh release create "$GITHUB_REF_NAME" "mutiny-${GITHUB_REF_NAME#v}.zip" --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
