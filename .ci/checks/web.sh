#!/usr/bin/env bash
# Builds the playground for the browser, and plays it in headless Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."

install_test_tools() {
  if ! command -v chromium >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends chromium >/dev/null
  fi
  npm ci --prefix web --no-audit --no-fund
}

# Downloading needs little processor time, so it runs beside the build.
install_test_tools &
installing=$!
toolchain=$(bash .ci/cross-toolchain.sh)
# A target folder of its own, because this compiler is not the one that built the rest.
PATH="$toolchain:$PATH" CARGO_TARGET_DIR=target/cross bash web/build.sh dev
wait "$installing"

npm run --prefix web lint
CHROMIUM=$(command -v chromium) npm test --prefix web
