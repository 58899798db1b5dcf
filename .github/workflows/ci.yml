# Checks every push and pull request. What passes on main is published as the site.
name: CI

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# Runs on main take turns, so an older site never replaces a newer one.
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.ref != 'refs/heads/main' }}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt && rustup default stable
      - run: .ci/run
      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - name: Build with the Rust that Cargo.toml and the README name
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          grep -F "Rust $version or later" README.md
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" build --workspace --locked

  site:
    if: github.ref == 'refs/heads/main'
    needs: [check, oldest-rust]
    permissions:
      pages: write
      id-token: write
    uses: ./.github/workflows/pages.yml
