#!/usr/bin/env bash
# What a stranger gets, from the packages and from git: a command that runs, and a library that runs the README's example.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

cargo package --quiet --workspace --locked --allow-dirty
mkdir "$outside/packages"
for crate in vacham vacham-levels vacham-cli; do
  mkdir "$outside/packages/$crate"
  tar --extract --strip-components 1 --directory "$outside/packages/$crate" --file target/package/"$crate"-[0-9]*.crate
done

cd "$outside"
# Only so that other people's crates are not built again.
export CARGO_TARGET_DIR="$checkout/target"

try_command() {
  cargo install --quiet --debug --force --root installed "$@"
  installed/bin/vacham --version
  installed/bin/vacham run --bodies 20 --ticks 60
}

try_library() {
  cargo new --quiet --vcs none game
  (
    cd game
    cargo add --quiet vacham "$@"
    {
      echo 'fn main() -> Result<(), vacham::Error> {'
      awk '/^```rust/ { inside = 1; next } inside && /^```/ { exit } inside { sub(/^# /, ""); print }' "$checkout/README.md"
      echo '}'
    } >src/main.rs
    cargo run --quiet
  )
  rm -r game
}

try_command --path packages/vacham-cli \
  --config "patch.crates-io.vacham.path='packages/vacham'" \
  --config "patch.crates-io.vacham-levels.path='packages/vacham-levels'"
try_library --path ../packages/vacham
try_command --locked --git "file://$checkout" vacham-cli
try_library --git "file://$checkout"
