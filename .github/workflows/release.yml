# A version tag builds the binary and the addon on each system, and drafts a release with one tarball for all.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x64 }
          - { runner: ubuntu-22.04-arm, platform: linux-arm64 }
          - { runner: macos-14, platform: darwin-arm64 }
          - { runner: windows-2022, platform: win32-x64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: node scripts/build.mjs native bundle
      - run: cargo build --release --locked -p jev-cu
      - name: Try both
        run: |
          node dist/cli.js --version
          target/release/jev-cu --version
      - run: tar -czf "jev-cu-${{ matrix.platform }}.tar.gz" LICENSE -C target/release "jev-cu${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v4
        with:
          name: addon-${{ matrix.platform }}
          path: dist/engine/*.node
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.platform }}
          path: jev-cu-*.tar.gz
          if-no-files-found: error

  package:
    needs: native
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: node scripts/build.mjs js wasm types bundle extension
      - uses: actions/download-artifact@v4
        with:
          pattern: addon-*
          merge-multiple: true
          path: dist/engine
      - uses: actions/download-artifact@v4
        with:
          pattern: binary-*
          merge-multiple: true
          path: release
      - run: cp npm/extension/jev-cu-extension.zip release
      - run: npm pack --pack-destination release
        env:
          JEV_CU_PREBUILT: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" release/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
