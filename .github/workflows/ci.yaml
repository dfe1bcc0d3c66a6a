name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # .ci/run installs Chromium and SLURM as root on Debian. The cluster listens on the host's
    # name, which must therefore be that of loopback.
    container:
      image: python:3.11-bookworm
      options: --hostname localhost --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run
