# Grades the labs on each push: findings appear on their lines, and the marks in the job's summary.
name: Fenceline
on: [push, pull_request]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make
      - run: build/fenceline grade @LABS@ --format github
