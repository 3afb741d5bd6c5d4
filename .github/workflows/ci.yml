name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --cap-add=SYS_PTRACE # for the tests that run gdb
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
