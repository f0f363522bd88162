#!/usr/bin/env bash
# Makes the Python environment of this suite, inside node_modules, where git does not look.
set -euo pipefail
cd "$(dirname "$0")"
env=../../node_modules/.cache/interop

python3 -m venv "$env"
install() { "$env/bin/pip" install --quiet --disable-pip-version-check --no-deps --no-compile "$@"; }
install --requirement requirements.txt
install --requirement a2a-0.3.txt --target "$env/a2a-0.3" --upgrade
