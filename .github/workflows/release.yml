# A tag such as v0.1.0 publishes the downloads and the site. A run by hand only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  TAG: ${{ github.event_name == 'push' && github.ref_name || '' }}

defaults:
  run:
    shell: bash

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
        include:
          # A binary may need a glibc as new as its builder's, so Linux builds in an older Debian.
          - os: ubuntu-latest
            container: rust:1.95-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: python3 packaging/package.py --tag "$TAG" downloads
      - uses: actions/upload-artifact@v6
        with:
          name: download-${{ matrix.os }}
          path: downloads

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: site
          create-args: binaryen brotli
      - run: micromamba run -n site web/build site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  release:
    if: github.event_name == 'push'
    needs: [download, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$TAG" --repo "$GITHUB_REPOSITORY" --generate-notes lifelab-*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
