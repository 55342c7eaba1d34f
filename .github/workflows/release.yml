# A version tag builds the binary and the addon on each system, and drafts a release. docs/install.md has the steps.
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
          # Linux builds in Debian 12, since a program needs a glibc as new as the one that it was linked with.
          - { runner: ubuntu-24.04, platform: linux-x64, container: "rust:1-bookworm" }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64, container: "rust:1-bookworm" }
          - { runner: macos-15, platform: darwin-arm64 }
          - { runner: macos-15-intel, platform: darwin-x64 }
          - { runner: windows-2025, platform: win32-x64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - if: ${{ !matrix.container }}
        run: rustup update stable --no-self-update
      - run: node scripts/build.mjs native bundle
      - name: Try both
        run: |
          node dist/cli.js --version
          target/release/jev-cu --version
      - run: tar -czf "jev-cu-${{ matrix.platform }}.tar.gz" LICENSE -C target/release "jev-cu${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v7
        with:
          name: addon-${{ matrix.platform }}
          path: dist/engine/*.node
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: binary-${{ matrix.platform }}
          path: jev-cu-*.tar.gz
          if-no-files-found: error

  package:
    needs: native
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: rustup update stable --no-self-update
      - run: node scripts/build.mjs js wasm extension bundle
      - run: node scripts/build.mjs --dev types
      - uses: actions/download-artifact@v8
        with:
          pattern: addon-*
          merge-multiple: true
          path: dist/engine
      - uses: actions/download-artifact@v8
        with:
          pattern: binary-*
          merge-multiple: true
          path: release
      - run: cp npm/extension/jev-cu-extension.zip release
      - name: Pack one tarball with every addon, for an install without a registry
        run: npm pack --pack-destination release
        env:
          JEV_CU_PREBUILT: "1"
      - name: Pack for the registry
        run: node scripts/pack.mjs packages
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: release
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: packages
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" release/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    if: github.ref_type == 'tag' && vars.PUBLISH_TO_NPM == 'true'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - name: Publish the addons, then the package that needs them
        run: for tarball in ./jev-cu-{linux,darwin,win32}-*.tgz "./jev-cu-${GITHUB_REF_NAME#v}.tgz"; do npm publish "$tarball"; done
