#!/usr/bin/env bash
# The Bevy benchmark and the windowed example, which share a workspace of their own.
set -euo pipefail
cd "$(dirname "$0")/../../benchmarks/bevy"

cargo fmt --check -p vacham-bevy-benchmark -p bevy-platformer
cargo clippy --workspace --all-targets --no-default-features --locked -- -D warnings
