name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes ca-certificates
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: |
            build/ompc-*.tar.xz
            build/ompc-*.whl

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME" ompc-*
        env:
          GH_TOKEN: ${{ github.token }}
