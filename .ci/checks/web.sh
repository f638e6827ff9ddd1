#!/usr/bin/env bash
# Builds the playground for the browser, and plays it in headless Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."

toolchain=$(bash .ci/install.sh)
# A target folder of its own, because this compiler is not the one that built the rest.
PATH="$toolchain:$PATH" CARGO_TARGET_DIR=target/cross bash web/build.sh dev

npm ci --prefix web --no-audit --no-fund
npm run --prefix web lint
CHROMIUM=$(command -v chromium) npm test --prefix web
