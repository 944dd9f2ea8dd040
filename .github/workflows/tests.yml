# Runs the tests on the oldest and the newest Python, with the newest libraries. A club's scheduled job installs
# those too, so the weekly run finds a deprecation before it breaks an update.
name: Tests
on:
  push:
  pull_request:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.x"]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python -m pip install --upgrade --upgrade-strategy eager -e ".[test]"
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends libreoffice-calc
      - run: pytest
      - run: pytest -m slow
