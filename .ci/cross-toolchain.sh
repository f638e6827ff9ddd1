#!/usr/bin/env bash
# Prints the bin directory of a Rust toolchain that also builds for wasm32 and AArch64 Linux:
#
#   PATH="$(bash .ci/cross-toolchain.sh):$PATH" cargo build --target wasm32-unknown-unknown
#
# It is conda-forge's build of the oldest Rust that the crates support, installed on first use into the user's cache.
set -euo pipefail

version=1.94
prefix="${XDG_CACHE_HOME:-$HOME/.cache}/vacham/rust-$version"

mkdir -p "$(dirname "$prefix")"
exec 9>"$prefix.lock"
flock 9

# The marker is written last, so an installation that was cut short is done again.
if [ ! -e "$prefix/.installed" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "$0: needs micromamba on the PATH to install Rust $version for wasm32 and AArch64" >&2
    exit 1
  fi
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "rust=$version" \
    "rust-std-wasm32-unknown-unknown=$version" "rust-std-aarch64-unknown-linux-gnu=$version" >&2
  touch "$prefix/.installed"
fi
echo "$prefix/bin"
