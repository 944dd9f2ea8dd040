# Builds the download for each system and tries it. A tag such as v1.2.0 also makes a draft release of them.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows, runner: windows-latest, program: elobatch.exe, format: zip}
          # A zip made by Python would lose the links, and the program's right to run.
          - {system: macos, runner: macos-latest, program: elobatch, format: gztar}
          # A build runs on no older Linux than the one that made it.
          - {system: linux, runner: ubuntu-24.04, program: elobatch, format: gztar}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install ".[download]"
      - run: pyinstaller download/elobatch.spec
      - run: python download/smoke.py dist/elobatch/${{ matrix.program }}
      - run: python -c "import shutil; shutil.make_archive('archives/elobatch-${{ matrix.system }}', '${{ matrix.format }}', 'dist', 'elobatch')"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: archives
          if-no-files-found: error
  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      actions: read  # to download this run's archives
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - run: gh run download "$GITHUB_RUN_ID" --dir archives
      - run: gh release create "$GITHUB_REF_NAME" archives/*/* --draft --verify-tag --title "elobatch $GITHUB_REF_NAME"
