#!/usr/bin/env bash
# The library must build, with no warning, under every combination of its features.
set -euo pipefail
cd "$(dirname "$0")/../.."

for features in {,parallel},{,serde},{,no-simd}; do
  cargo clippy --quiet --locked --package vacham --features "$features" -- -D warnings
done
