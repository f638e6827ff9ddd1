#!/usr/bin/env bash
# One scenario must give the committed checksum in every build and on every target.
set -euo pipefail
cd "$(dirname "$0")/../.."

expected=$(cat crates/vacham-replay/checksum.txt)
package=(--quiet --locked --package vacham-replay)
# More than one, whatever the machine has, so that `parallel` takes its threaded paths.
export RAYON_NUM_THREADS=4

missing=()
command -v qemu-aarch64 >/dev/null || missing+=(qemu-user)
command -v aarch64-linux-gnu-gcc >/dev/null || missing+=(gcc-aarch64-linux-gnu)
command -v node >/dev/null || missing+=(nodejs)
[ -e /usr/aarch64-linux-gnu/lib/libc.so ] || missing+=(libc6-dev-arm64-cross)
if ((${#missing[@]})); then
  apt=(apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
fi

differences=0
check() {
  local name=$1 found
  shift
  found=$("$@")
  printf '%s  %s (at %d s)\n' "$found" "$name" "$SECONDS"
  [ "$found" = "$expected" ] || differences=$((differences + 1))
}

under_node() {
  cargo rustc "${package[@]}" --release --lib --crate-type cdylib --target wasm32-unknown-unknown &&
    node -e 'WebAssembly.instantiate(fs.readFileSync(0)).then(({ instance }) =>
      console.log(BigInt.asUintN(64, instance.exports.checksum()).toString(16).padStart(16, "0")))' \
      <"$CARGO_TARGET_DIR/wasm32-unknown-unknown/release/vacham_replay.wasm"
}

echo "$expected  committed"
# Four builds have every pair of the three choices.
check 'debug, SIMD' cargo run "${package[@]}"
check 'debug, no SIMD, threads' cargo run "${package[@]}" --features no-simd,parallel
check 'release, SIMD, threads' cargo run "${package[@]}" --release --features parallel
check 'release, no SIMD' cargo run "${package[@]}" --release --features no-simd

cargo run "${package[@]}" --example ggrs_sync_test

toolchain=$(bash .ci/cross-toolchain.sh)
export PATH="$toolchain:$PATH" CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/cross"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
check 'wasm under Node' under_node
check 'AArch64 under qemu, SIMD, threads' \
  cargo run "${package[@]}" --release --features parallel --target aarch64-unknown-linux-gnu

if ((differences)); then
  echo "$differences builds differ from the committed checksum; docs/rollback.md says how to change it on purpose" >&2
  exit 1
fi
