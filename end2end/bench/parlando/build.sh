#!/usr/bin/env bash
# build.sh FOLDER: leaves FOLDER/parlando-host, unless it is there already.
# Parlando fixes its cap on sign-ups when it is compiled, so a scratch copy has the cap raised.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
mkdir -p "$1"
cd "$1"
stamp=$(cat "$here"/{Cargo.toml,src/main.rs,build.sh} | cksum)
[ -x parlando-host ] && [ "$(cat stamp 2>/dev/null)" = "$stamp" ] && exit

echo "Building Parlando in $PWD" >&2
rm -rf src parlando Cargo.lock
cp -R "$here"/{Cargo.toml,src} .
manifest=$(cargo metadata --format-version 1 | grep -o '"manifest_path":"[^"]*/parlando-[0-9.]*/Cargo.toml"' | cut -d '"' -f 4)
cp -R "$(dirname "$manifest")" parlando
echo '{"participant_creation":{"max_attempts":1000000,"window_seconds":60}}' >parlando/config/runtime-limits.json
printf '\n[patch.crates-io]\nparlando = { path = "parlando" }\n' >>Cargo.toml
cargo build --release --target-dir target
cp target/release/parlando-host .
echo "$stamp" >stamp
